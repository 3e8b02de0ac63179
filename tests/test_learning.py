"""What is learned from, quick learning, model versions, and exported training data."""

import csv
import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from builders import graph, links, predicted_project, starlike, thread_of
from driving import answering, choosing, run
from hypothesis import given
from hypothesis import strategies as st
from local_hub import serving_files

import mootmap
from mootmap import MootmapError, corrections
from mootmap.app.cli import main
from mootmap.core.graph import Review
from mootmap.core.learning import lessons, release, splits
from mootmap.core.learning.corpus import SOURCES, Corpus
from mootmap.core.learning.essays import read_answer, read_essay
from mootmap.core.models import versions


def test_only_single_reviews_of_whole_comments_are_lessons(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:

        def taught():
            return [
                n.id
                for lesson in lessons.from_project(project)
                for n in lessons.reviewed_links(lesson)
            ]

        project.apply("t", corrections.confirm_branch(project.graph("t"), "topic"))
        assert taught() == []  # Nor is the gold graph one.
        for node in "234":
            project.apply("t", corrections.flip(project.graph("t"), node))
        project.undo()
        assert taught() == ["2", "3"]
        project.apply("t", corrections.split(project.graph("t"), project.threads["t"], "3", 8))
        assert taught() == ["2"]


@given(st.lists(st.lists(st.integers(0, 12), min_size=1, max_size=3), min_size=1, max_size=9))
def test_threads_that_share_a_comment_stay_on_one_side(plan):
    threads = [thread_of(*(f"This is comment number {n}." for n in numbers)) for numbers in plan]
    taught, held_out = splits.hold_out(threads)
    texts = [{c.text for d in part for c in d.thread.comments} for part in (taught, held_out)]
    assert len(taught) + len(held_out) == len(threads)
    assert texts[0].isdisjoint(texts[1])


def test_with_nothing_to_learn_from_it_says_so(tmp_path, capsys):
    predicted_project(tmp_path / "p.mootmap").close()
    assert main(["train", str(tmp_path / "p.mootmap")]) == 1
    assert "p.mootmap: There is nothing to learn from" in capsys.readouterr().err


def test_quick_learning_needs_no_torch_and_improves_an_unseen_thread(default_models, tmp_path):
    mootmap.write([starlike(n) for n in range(8)], tmp_path / "in.jsonl")
    script = (
        "import sys, mootmap; from mootmap.core.learning import lessons, quick\n"
        "*_, outcome = quick.learn(lessons.from_file(mootmap.read(sys.argv[1]))); outcome.adopt()\n"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "in.jsonl"], check=True)
    threads = [starlike(99), starlike(0)]
    unseen, seen = (d.graph for d in mootmap.parse(threads, mootmap.Options(keep_all=True)))
    shipped = mootmap.parse(threads[:1], mootmap.Options(keep_all=True, version="shipped"))[0].graph
    assert links(unseen)[3:] == links(starlike(99).graph)[3:] != links(shipped)[3:]
    assert (unseen.caveats, seen.caveats) == ((), ("The model was trained on this thread.",))


def test_one_thread_gives_a_version_that_is_not_made_the_default(default_models, tmp_path, capsys):
    mootmap.write([starlike(1)], tmp_path / "in.jsonl")
    assert main(["train", str(tmp_path / "in.jsonl"), "--quick"]) == 0
    assert "No thread could be held out" in capsys.readouterr().out
    assert (len(versions.every()), versions.default()) == (2, versions.SHIPPED)


def test_the_window_swaps_predictions_once_keeps_an_edit_made_meanwhile_and_goes_back(
    default_models, window, path, qtbot
):
    with mootmap.Project.create(
        path, [*map(starlike, range(8)), starlike(99, reviewed=False)]
    ) as project:
        mootmap.parse_project(project, mootmap.Options(keep_all=True))
        before = links(project.graph("t99"))
    window.open(path)
    workspace, shown = window.workspace, set()
    workspace.show_thread("t99")
    run(window, "learn")
    workspace.correct(lambda g: corrections.set_summary(g, "2", "Mine"))
    workspace.graph_changed.connect(lambda: shown.add(links(workspace.graph)))
    qtbot.waitUntil(lambda: window.banner.remedy.text() == "Go back", timeout=200_000)
    assert len(shown) == 1
    assert [n.link.parent for n in workspace.graph.nodes.values()] == ["topic", *"111111"]
    assert workspace.graph.nodes["2"].summary == "Mine"
    window.banner.remedy.click()
    qtbot.waitUntil(lambda: not window.bench.learner.is_running, timeout=200_000)
    assert versions.default() is versions.SHIPPED
    assert [link[1:] for link in links(workspace.graph).split()] == [
        link[1:] for link in before.split()
    ]


def test_a_version_moves_between_computers_and_brings_only_data(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "v.zip", "w") as archive:
        archive.writestr("version.json", '{"format": 1, "engine": "staged"}')
        archive.writestr("../evil.py", "")
        archive.writestr("weights.pkl", "")
    version = versions.import_from(tmp_path / "v.zip")
    assert [file.name for file in version.folder.iterdir()] == ["version.json"]
    assert versions.default() is versions.SHIPPED
    assert main(["models", "use", version.id]) == main(["models", "list"]) == 0
    assert f"* {version.id} Staged, trained elsewhere." in capsys.readouterr().out
    (tmp_path / "version.json").write_text('{"format": 2, "engine": "staged"}')
    with pytest.raises(MootmapError, match="newer Mootmap"):
        versions.import_from(tmp_path)


def partly_reviewed():
    lesson = starlike(1)
    nodes = graph("+T -1 +T -3 +T +T +T", "m").nodes
    reviews = {
        "1": ("confirmed", "corrected"),
        "2": ("corrected", None),
        "4": ("confirmed", None),
        "5": ("bulk", None),
    }
    marked = (
        replace(nodes[i], link_review=Review(a), summary_review=b and Review(b))
        for i, (a, b) in reviews.items()
    )
    return replace(lesson, graph=replace(lesson.graph, nodes=nodes).with_nodes(marked))


def test_training_files_hold_only_what_was_reviewed(tmp_path, capsys):
    mootmap.write([partly_reviewed()], source := tmp_path / "in.jsonl")
    for name in ("out.csv", "out.jsonl"):
        assert main(["release", str(source), "-o", str(tmp_path / name)]) == 0
    expected = "Comment 1 (supports Main topic): point 1\n\nComment 2 (attacks Comment 1):"
    assert json.loads((tmp_path / "out.jsonl").read_text())["completion"] == expected
    with (tmp_path / "out.csv").open() as file:
        assert next(csv.DictReader(file))["summaries"] == expected
    assert links(mootmap.read(tmp_path / "out.csv")[0].graph) == "+T -1"
    assert "below an unreviewed one are left out (1)" in capsys.readouterr().err


def test_a_release_has_frozen_splits_each_persons_labels_and_no_test_thread(tmp_path):
    threads = [starlike(n) for n in range(30)]
    with mootmap.Project.create(tmp_path / "p.mootmap", threads, "ann") as project:
        project.apply("t1", corrections.flip(project.graph("t1"), "2"))
        taught, edits = lessons.from_project(project), project.log.edits
    release.write_release(taught, edits, tmp_path / "all", threads[:1])
    release.write_release(taught[:20], edits, tmp_path / "fewer")
    whole, fewer = (
        json.loads((tmp_path / name / "splits.json").read_text()) for name in ("all", "fewer")
    )
    assert all(set(fewer[split]) - {"t0"} <= set(whole[split]) for split in whole)
    assert sorted(i for ids in whole.values() for i in ids) == sorted(f"t{n}" for n in range(1, 30))
    labels = [
        json.loads(line) for line in (tmp_path / "all" / "labels.jsonl").read_text().splitlines()
    ]
    votes = [
        (v["annotator"], v["relation"])
        for v in labels
        if (v["thread"], v["id"], v["field"]) == ("t1", "2", "link")
    ]
    assert votes == [("annotator 1", "supports"), ("annotator 2", "attacks")]
    assert len(Corpus.read(str(tmp_path / "all")).train) == len(whole["train"])
    with pytest.raises(MootmapError, match="never overwritten"):
        release.write_release(taught, edits, tmp_path / "all")


def test_the_window_exports_training_data(window, path, tmp_path):
    mootmap.Project.create(path, [starlike(1)]).close()
    window.open(path)
    answering(lambda dialog: dialog.ok.click(), choosing(tmp_path / "out.csv"))
    run(window, "training-data")
    assert links(mootmap.read(tmp_path / "out.csv")[0].graph) == links(starlike(1).graph)


def test_a_corpus_is_fetched_by_its_commit_once_its_terms_are_accepted(tmp_path, capsys):
    source = SOURCES["sensei"]
    (folder := tmp_path / source.repository / source.commit / "data").mkdir(parents=True)
    for split, numbers in (("train", range(5)), ("val", [9])):
        (folder / source.pattern.format(split)).write_bytes(
            release.paper_csv([starlike(n) for n in numbers])
        )
    with serving_files(tmp_path) as url:
        assert main(["corpus", "sensei", "--from", url]) == 1
        assert "academic purposes" in capsys.readouterr().err
        assert not source.is_installed
        assert main(["corpus", "sensei", "--from", url, "--accept-terms"]) == 0
    corpus = Corpus.read("sensei")
    assert [len(part) for part in (corpus.train, corpus.val, corpus.test)] == [4, 1, 1]


def test_an_essay_takes_the_papers_form_and_reads_back(tmp_path):
    (tmp_path / "e.txt").write_text("Keep parks. They cost money. Trees cool streets. Shade helps.")
    (tmp_path / "e.ann").write_text(
        "T1\tMajorClaim 0 10\tKeep parks\nT4\tPremise 49 60\tShade helps\nT2\tClaim 12 "
        "27\tThey cost money\n"
        "T3\tClaim 29 47\tTrees cool streets\nA1\tStance T2 Against\nR1\tsupports Arg1:T4 "
        "Arg2:T3\t\n"
    )
    essay = read_essay(tmp_path / "e.ann")
    lines = list(map("".join, essay.answer()))
    assert lines == [
        "MajorClaim: Keep parks",
        "Claim 1 (attacks MajorClaim): They cost money",
        "Claim 2 (supports MajorClaim): Trees cool streets",
        "Premise 1 (supports Claim 2): Shade helps",
    ]
    assert read_answer("\n".join(lines)).nodes == essay.graph.nodes
