import random

import networkx
import pytest
from builders import discussion, graph, graphs, links
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError, Relation, corrections
from mootmap.core.edits import Action, Change, EditLog, Field, Verb
from mootmap.core.graph import Link, Review
from mootmap.core.resolve import resolve


def do(log, action, author="ann"):
    log.extend(log.stamp("t", action, author))


def retract(log, edit, author):
    do(
        log,
        Action("Undo", (Change("1", Verb.RETRACT, Field.ACTION, {"action": edit.action}),)),
        author,
    )


def is_tree(tree):
    return networkx.is_arborescence(mootmap.to_networkx(discussion(tree)).reverse())


moves = st.lists(
    st.tuples(st.integers(1, 8), st.integers(0, 8), st.sampled_from(Relation)), max_size=12
)


def edited(base, steps, author):
    log = EditLog()
    for node, parent, relation in steps:
        shown, parent = resolve(base, log.edits), str(parent or "topic")
        if shown.can_attach(str(node), parent):
            do(log, corrections.attach(shown, str(node), parent, relation), author)
            assert resolve(base, log.edits).nodes[str(node)].link == Link(parent, relation)
    return log


@given(graphs(8, 8), graphs(8, 8), moves)
def test_every_edit_holds_over_any_later_prediction(first, second, steps):
    log = edited(first, steps, "ann")
    before, after = resolve(first, log.edits), resolve(second, log.edits)
    assert is_tree(before)
    assert is_tree(after)
    for node in before.nodes.values():
        if node.link_review:
            assert after.nodes[node.id].link == node.link


@given(graphs(8, 8), moves, moves, st.integers())
def test_two_peoples_logs_merge_into_one_tree_in_any_order(base, anns, bens, seed):
    edits = edited(base, anns, "ann").edits + edited(base, bens, "ben").edits
    merged = resolve(base, edits)
    assert is_tree(merged)
    assert resolve(base, random.Random(seed).sample(edits, len(edits))) == merged


@given(graphs(8, 8), moves)
def test_undoing_everything_gives_the_prediction_back(base, steps):
    log = edited(base, steps, "ann")
    while edit := log.next_undo("ann"):
        retract(log, edit, "ann")
    assert resolve(base, log.edits) == base


def test_a_comment_cannot_go_under_its_own_reply():
    with pytest.raises(MootmapError, match="own replies"):
        corrections.attach(graph("+T -1 -2"), "1", "3", Relation.ATTACKS)


def test_a_cycle_breaks_at_the_predicted_link_which_keeps_its_stance():
    log = EditLog()
    do(log, corrections.attach(graph("+T +T"), "1", "2", Relation.SUPPORTS))
    assert links(resolve(graph("-T -1"), log.edits)) == "+2 +T"


def test_a_cycle_between_people_is_shown_as_a_conflict():
    log, base = EditLog(), graph("+T +T")
    do(log, corrections.attach(base, "1", "2", Relation.ATTACKS), "ann")
    do(log, corrections.attach(base, "2", "1", Relation.ATTACKS), "ben")
    tree = resolve(base, log.edits)
    assert links(tree) == "+T -1"
    assert tree.nodes["1"].conflicts == (
        "ann chose “attacks” under comment 2, which would now close a cycle",
    )


def test_a_disagreement_is_shown_and_only_its_author_can_undo_an_edit():
    log, base = EditLog(), graph("+T")
    do(log, corrections.confirm_link(base, "1"), "ann")
    do(log, corrections.flip(base, "1"), "ben")
    retract(log, log.edits[1], "ann")
    node = resolve(base, log.edits).nodes["1"]
    assert node.link.relation is Relation.ATTACKS
    assert node.conflicts == ("ann chose “supports” under the topic",)


def test_a_confirmation_keeps_the_values_seen_and_leaves_the_summary_unreviewed():
    log = EditLog()
    do(log, corrections.confirm_link(graph("+T -1"), "2"))
    node = resolve(graph("+T +T"), log.edits).nodes["2"]
    assert (node.link, node.link_review, node.summary_review) == (
        Link("1", Relation.ATTACKS),
        Review.CONFIRMED,
        None,
    )


def test_stance_is_the_parity_of_attacks_and_set_aside_takes_its_replies():
    tree = graph("-T -1 +2 ?1 -4")
    assert tree.stances == {"1": "against", "2": "for", "3": "for"}
    assert tree.set_aside == {"4", "5"}
