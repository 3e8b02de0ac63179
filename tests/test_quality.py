import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from builders import CARS, thread_of
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError, Project, corrections
from mootmap.app.cli import main
from mootmap.core.models import catalog
from mootmap.core.quality import topics
from mootmap.core.quality.assessing import assess_project
from mootmap.core.quality.parts import split

TOPIC = "We should ban cars from the town centre"
GOOD = "Banning cars from the centre would cut air pollution, which harms the lungs of children."
POOR = "cars lol i dunno"
ELSEWHERE = "My grandmother bakes a lemon cake with ground almonds and far too much icing sugar."


@pytest.mark.parametrize(
    ("text", "argument", "analysis"),
    [
        (
            "We need more buses because they carry more people.",
            "We need more buses",
            "because they carry more people.",
        ),
        (
            "Since the shops are all closing, we should cut the rates.",
            "we should cut the rates.",
            "Since the shops are all closing",
        ),
        (
            "The air here is foul every day, so the cars must go.",
            "the cars must go.",
            "The air here is foul every day, so",
        ),
        (
            "The plan will not work as it stands today.",
            "The plan will not work as it stands today.",
            "",
        ),
        (
            "I oppose it not because it is dear to build.",
            "I oppose it not because it is dear to build.",
            "",
        ),
        ("> Cars are fine, and they always were.\nNo, they should go.", "No, they should go.", ""),
    ],
)
def test_a_comment_splits_into_its_claim_and_its_reasons(text, argument, analysis):
    parts = split(text, TOPIC)
    assert (parts.argument, parts.analysis) == (argument, analysis)


@given(
    st.lists(
        st.sampled_from(
            [*"a B . , ? > 😀 because so since".split(), " ", " ", "\n", "\r\n", "long word "]
        )
    ).map("".join)
)
def test_the_parts_never_overlap(text):
    parts = split(text, TOPIC)
    edges = [edge for span in sorted((parts.claim, *parts.reasons)) for edge in span]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


def rated(tmp_path, text, *options):
    (table := tmp_path / "arguments.csv").write_text(text)
    assert main(["rate", str(table), "-o", str(tmp_path / "out.csv"), *options]) == 0
    return list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))


def test_rate_keeps_the_rows_and_adds_scores(default_models, tmp_path):
    good, poor, elsewhere, paired, empty = rated(
        tmp_path,
        f"Topic;ARGUMENT;Analysis;stance;quality\n{TOPIC};{GOOD};N/A;-1;high\n;{POOR};;1;\n"
        f";{ELSEWHERE};;1;\n;{GOOD};{POOR};1;\n;;;1;\n",
    )
    assert (good["ARGUMENT"], good["stance"], good["source: quality"]) == (GOOD, "-1", "high")
    assert float(good["quality"]) > float(paired["quality"]) > float(poor["quality"])
    product = float(paired["argument_quality"]) * float(paired["analysis_quality"])
    assert float(paired["quality"]) == pytest.approx(product, abs=1e-3)
    assert (good["off_topic"], elsewhere["off_topic"], empty["quality"]) == ("", "yes", "")
    assert good["main_topic"] in ("Environment", "Diseases and medicine")


def test_rate_takes_the_users_own_topics(default_models, tmp_path):
    (own := tmp_path / "topics.txt").write_text(
        "Baking: cake = 0,9; sugar\n\nTraffic: cars, roads=.5"
    )
    rows = rated(tmp_path, f"argument\n{ELSEWHERE}\n", "--topics", str(own))
    assert [(row["main_topic"], row["relevance"]) for row in rows] == [("Baking", "")]


def test_a_topics_score_is_the_weighted_mean_of_its_keywords():
    model = topics.Model({"A": {"x": 0.9, "y": 0.3}}, lambda _: np.eye(2))
    assert model.scores(np.array([[1.0, -1.0]]))[0, 0] == pytest.approx(0.75, abs=0.001)
    assert len(topics.read(topics.standard())) == 24
    with pytest.raises(MootmapError, match=r"line 2.*weight"):
        topics.read("A: x\nB: y = 7")


def test_the_scorer_learns_from_a_table_in_the_papers_layout(default_models, tmp_path, capsys):
    """These raters dislike whatever mentions money."""
    subjects = "cars buses trams lorries taxis vans bikes scooters trains ferries".split()
    lines = [
        f"{TOPIC},Fewer {s} would {gain}.,That is so because {s} {why}.,{score},{score}"
        for s in subjects
        for gain, why, score in (
            ("save the council money", "cost money", 0),
            ("be safer for children", "injure people", 1),
        )
    ]
    (scored := tmp_path / "scored.csv").write_text(
        "\n".join(["topic,argument,analysis,WA_Arg,WA_Analysis", *lines])
    )
    table = f"topic,argument\n{TOPIC},Fewer coaches would save the town money.\n"
    before, after = (rated(tmp_path, table, *o)[0] for o in ((), ("--learn-from", str(scored))))
    assert float(after["argument_quality"]) < float(before["argument_quality"]) - 0.1
    assert "On 40 ratings" in capsys.readouterr().err


def test_the_scorer_without_torch_agrees_with_the_one_that_was_trained(default_models):
    from peft import set_peft_model_state_dict
    from safetensors.torch import load_file
    from tokenizers import Tokenizer

    from mootmap.core.quality.retraining import Rated
    from mootmap.core.quality.scorer import Scorer
    from mootmap.training import quality

    base, scorer = catalog.SCORER_BASE.folder, Scorer()
    model = quality.tunable(base).eval()
    weights = load_file(catalog.SCORER_ADAPTER)
    set_peft_model_state_dict(
        model, {f"base_model.model.{k}": w.float() for k, w in weights.items()}
    )
    examples = [Rated(text, TOPIC, 0) for text in (GOOD, POOR, ELSEWHERE)]
    batch = quality.encode(Tokenizer.from_file(str(base / "tokenizer.json")), examples)
    expected = quality.predict_scores(model, batch)[0].tolist()
    assert [scorer.score(r.text, TOPIC) for r in examples] == pytest.approx(expected, abs=0.02)


def test_no_score_outlives_what_it_was_about(default_models, path):
    with Project.create(path, [thread_of(GOOD, f"{POOR}. {ELSEWHERE}", topic=TOPIC)]) as project:
        assess_project(project)
        scores = project.view("t").assessments
        project.apply("t", corrections.set_claim(project.view("t"), "2", (0, 4)))
        assert project.view("t").assessments.keys() == {"1"}
        project.apply("t", corrections.set_topic(project.graph("t"), "Cake is good"))
        assert not project.view("t").assessments
        project.undo()
        project.undo()
    with Project(path) as project:
        assert project.view("t").assessments == scores
        project.set_blind(True)
        assert not project.view("t").assessments


def test_a_claim_and_ratings_lapse_when_the_comment_is_split(path):
    with Project.create(path, [thread_of(GOOD)]) as project:
        project.apply("t", corrections.set_claim(project.view("t"), "1", (0, 12)))
        project.apply("t", corrections.rate(project.graph("t"), "1", "argument", False))
        project.apply("t", corrections.split(project.graph("t"), project.threads["t"], "1", 30))
        node = project.graph("t").nodes["1"]
        assert (node.claim, node.ratings) == (None, (None, None))
        project.undo()
        node = project.graph("t").nodes["1"]
        assert (node.claim, node.ratings) == ((0, 12), (0, None))


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx"])
def test_scores_and_ratings_are_exported_and_read_back(default_models, tmp_path, path, suffix):
    (scored,) = mootmap.assess(mootmap.read(CARS))
    first = replace(next(iter(scored.graph.nodes.values())), ratings=(0.0, 0.5))
    mootmap.write(
        [replace(scored, graph=scored.graph.with_nodes([first]))], out := tmp_path / f"out{suffix}"
    )
    with Project.create(path, mootmap.read(out)) as project:
        view = project.view(scored.thread.id)
    assert view.assessments == scored.assessments
    assert view.shown.nodes[first.id].ratings == (0, 0.5)


def test_a_parse_scores_every_comment_unless_told_not_to(default_models, tmp_path):
    mootmap.write([thread_of(GOOD, "[deleted]", topic=TOPIC)], source := tmp_path / "in.jsonl")
    for options, expected in (([], [True, False]), (["--no-quality"], [False, False])):
        assert main(["parse", str(source), "-o", str(out := tmp_path / "out.jsonl"), *options]) == 0
        assert ["quality" in node for node in json.loads(out.read_text())["nodes"]] == expected
