"""Adding, splitting and merging nodes, bulk decisions, sign-off and blind mode."""

import json
from contextlib import suppress
from dataclasses import replace

import networkx
import pytest
from builders import discussion, graph, graphs, links, predicted_project, thread_of
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError, corrections
from mootmap.core import metrics
from mootmap.core.discussion import Discussion
from mootmap.core.edits import EditLog
from mootmap.core.history import history
from mootmap.core.reshaping import by_comment
from mootmap.core.resolve import resolve
from mootmap.core.scoreboard import Scoreboard


@pytest.fixture
def project(tmp_path):
    """Gold is +T -1 -2 +T, and the prediction +T +1 -1 +T."""
    with predicted_project(tmp_path / "p.mootmap") as project:
        yield project


def do(project, correct, *arguments):
    action = correct(project.graph("t"), *arguments)
    project.apply("t", action)
    return action.changes[-1].node if action.changes else None


def test_a_split_comment_stays_whole_and_each_part_leads_back_to_it(tmp_path):
    source = thread_of("Rats 🐀 thrive. It costs too much.")
    with mootmap.Project.create(tmp_path / "p.mootmap", [source]) as project:
        part = do(project, corrections.split, project.threads["t"], "1", 15)
        texts = project.view("t").texts.by_id
        assert (texts["1"].text, texts[part].text) == ("Rats 🐀 thrive.", "It costs too much.")
        mootmap.write(project.discussions(), tmp_path / "out.jsonl")
    whole, added = json.loads((tmp_path / "out.jsonl").read_text())["nodes"]
    assert whole["text"] == "Rats 🐀 thrive. It costs too much."
    assert added["sources"] == [{"comment": "1", "start": 15, "end": None}]


def test_a_merged_comment_hands_over_its_replies_and_can_be_parted_again(project):
    do(project, corrections.merge, ["4", "1"])
    assert links(project.graph("t")) == "+4 -4 +T"
    assert project.view("t").texts.by_id["4"].text == "Comment text 4\n\nComment text 1"
    project.apply("t", corrections.unmerge(project.log.edits, "4"))
    assert links(project.graph("t")) == "+T +1 -1 +T"


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [(["1", "3"], "different sides"), (["2", "1"], "own replies"), (["1"], "two")],
)
def test_a_merge_that_would_mislead_is_refused(project, nodes, cause):
    with pytest.raises(MootmapError, match=cause):
        corrections.merge(project.graph("t"), nodes)


def test_scores_skip_an_added_claim_keep_the_stances_below_it_and_say_so(project):
    claim = do(project, corrections.add_claim, "1", "attacks", "It is dear.")
    do(project, corrections.attach, "2", claim, "supports")
    assert links(by_comment(project.graph("t"))) == "+T -1 -1 +T"
    curve = Scoreboard().curve(project.scorable())
    assert (curve.model.edit_distance, curve.corrected.edit_distance) == (3, 2)
    assert metrics.RESHAPED in curve.caveats


def test_a_reply_to_a_part_is_scored_as_a_reply_to_its_comment(project):
    part = do(project, corrections.split, project.threads["t"], "2", 8)
    do(project, corrections.attach, "3", part, "attacks")
    assert links(by_comment(project.graph("t"))) == "+T +1 -2 +T"


steps = st.lists(
    st.tuples(st.sampled_from("acsmnb"), st.integers(0, 20), st.integers(0, 20)), max_size=8
)


def reshaped(base, plan, author):
    log, thread = EditLog(), discussion(base).thread
    for kind, a, b in plan:
        shown = resolve(base, log.edits)
        first, second = (list(shown.nodes)[n % len(shown.nodes)] for n in (a, b))
        correct, *arguments = {
            "a": (corrections.attach, first, second, "attacks"),
            "c": (corrections.add_claim, first, "supports", "A claim"),
            "s": (corrections.split, thread, first, b % 13),
            "m": (corrections.merge, [first, second]),
            "n": (corrections.relate, first, "none"),
            "b": (corrections.confirm_branch, first),
        }[kind]
        with suppress(MootmapError):
            log.extend(log.stamp("t", correct(shown, *arguments), author))
    return log.edits


@given(graphs(5, 5), graphs(5, 5), steps, steps)
def test_any_reshaping_by_two_people_over_any_prediction_is_a_tree_of_every_comment(
    first, second, anns, bens
):
    shown = resolve(second, reshaped(first, anns, "ann") + reshaped(first, bens, "ben"))
    for tree in (shown, by_comment(shown)):
        assert networkx.is_arborescence(
            mootmap.to_networkx(Discussion(discussion(first).thread, tree)).reverse()
        )
    assert by_comment(shown).nodes.keys() == first.nodes.keys()


@given(graphs(5, 5), steps, st.booleans())
def test_a_reshaped_graph_comes_back_from_jsonl_and_from_a_project(
    tmp_path_factory, base, plan, clean
):
    made = Discussion(discussion(base).thread, resolve(base, reshaped(base, plan, "ann")))
    made, folder = made.cleaned() if clean else made, tmp_path_factory.mktemp("round")
    if made.thread.comments:
        mootmap.write([made], folder / "out.jsonl")
        (read,) = mootmap.read(folder / "out.jsonl")
        assert (read.thread, read.graph.nodes) == (made.thread, made.graph.nodes)
        with mootmap.Project.create(folder / "p.mootmap", [read]) as project:
            opened = project.graph("t").nodes
        assert {i: (n.link, n.summary, set(n.origins)) for i, n in opened.items()} == {
            i: (n.link, n.summary, set(n.origins)) for i, n in made.graph.nodes.items()
        }


def test_bulk_is_one_step_leaves_single_reviews_alone_and_outlasts_an_export(project, tmp_path):
    do(project, corrections.flip, "2")
    do(project, corrections.confirm_branch, "1")
    mootmap.write(project.discussions(), tmp_path / "out.jsonl")
    with mootmap.Project.create(
        tmp_path / "q.mootmap", mootmap.read(tmp_path / "out.jsonl")
    ) as copy:
        assert [n.link_review for n in copy.graph("t").nodes.values()] == [
            "bulk",
            "corrected",
            "bulk",
            None,
        ]
    project.undo()
    assert [n.link_review for n in project.graph("t").nodes.values()] == [
        None,
        "corrected",
        None,
        None,
    ]


def test_confirming_above_a_confidence_weighs_parent_and_relation_together():
    tree = graph("+T +T +T")
    sure = zip(tree.nodes.values(), ((1, 0.95), (0.92, 0.92), (0.5, 0.99)), strict=True)
    tree = tree.with_nodes(
        replace(n, parent_confidence=p, relation_confidence=r) for n, (p, r) in sure
    )
    assert [change.node for change in corrections.confirm_above(tree, 0.9).changes] == ["1"]


def test_signed_off_gold_is_frozen_survives_a_restart_and_can_be_undone(project):
    do(project, corrections.sign_off)
    do(project, corrections.flip, "1")
    with mootmap.Project(project.path, read_only=True) as reopened:
        assert links(reopened.gold["t"]) == "+T +1 -1 +T"
    assert "nobody reviewed 4 links singly" in " ".join(
        Scoreboard().curve(project.scorable()).caveats
    )
    project.undo()
    project.undo()
    assert links(project.gold["t"]) == "+T -1 -2 +T"


def test_blind_mode_hides_the_prediction_and_others_and_marks_its_edits(project):
    do(project, corrections.confirm_branch, "topic")
    project.author = "ben"
    do(project, corrections.flip, "4")
    project.author = "ann"
    project.set_blind(True)
    assert links(project.graph("t")) == ".T .T .T .T"
    assert not project.search("point")
    assert not history(project, "t", "4")
    do(project, corrections.attach, "3", "2", "attacks")
    assert project.log.edits[-1].mode == "blind"
    project.set_blind(False)
    assert links(project.graph("t")) == "+T +1 -2 -T"


def test_a_history_begins_with_the_model_and_keeps_what_was_undone(project):
    do(project, corrections.flip, "2")
    project.undo()
    do(project, corrections.set_note, "2", "Sarcasm?")
    assert [(e.author, e.what, e.undone) for e in history(project, "t", "2")] == [
        ("m", "Supports, under #1: “point 2”", False),
        ("ann", "Set the link: attacks, under #1", True),
        ("ann", "Set the note: “Sarcasm?”", False),
    ]
