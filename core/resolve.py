"""Lays people's edits over a prediction. The same inputs, in any order, give the same tree."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from mootmap.core.edits import IMPORTED, Edit, Field, Verb, in_force
from mootmap.core.graph import Graph, Link, Node, Relation, Review, Stance, find_cycles
from mootmap.core.thread import TOPIC

_TO_TOPIC = {Stance.FOR: Relation.SUPPORTS, Stance.AGAINST: Relation.ATTACKS}


def resolve(base: Graph, edits: Iterable[Edit]) -> Graph:
    decisions: defaultdict[tuple[str, Field], list[Edit]] = defaultdict(list)
    for edit in in_force(edits):
        decisions[edit.change.node, edit.change.field].append(edit)
    if not decisions:
        return base
    topic, nodes = base.topic, dict(base.nodes)
    for (node_id, field), history in decisions.items():
        if field is Field.TOPIC:
            topic = history[-1].change.value["text"]
        else:
            nodes[node_id] = _decided(nodes[node_id], history)

    def firmness(node_id: str) -> tuple[object, ...]:
        if history := decisions.get((node_id, Field.LINK)):
            return 1, history[-1].order
        return 0, nodes[node_id].parent_confidence or 0, node_id

    for cycle in find_cycles({i: node.link.parent for i, node in nodes.items()}):
        weakest = min(cycle, key=firmness)
        nodes[weakest] = _moved_to_topic(nodes[weakest], base, decisions.get((weakest, Field.LINK)))
    return replace(base, topic=topic, nodes=nodes)


def _decided(node: Node, history: list[Edit]) -> Node:
    """The latest edit holds. Anyone whose last word differs from it is listed as a conflict."""
    change = history[-1].change
    review = Review.CONFIRMED if change.verb is Verb.CONFIRM else Review.CORRECTED
    last_words = {edit.author: edit for edit in history}.values()
    conflicts = tuple(
        _describe(edit)
        for edit in last_words
        if edit.change.value != change.value and edit.author != IMPORTED
    )
    node = replace(node, conflicts=node.conflicts + conflicts)
    if change.field is Field.SUMMARY:
        return replace(
            node, summary=change.value["text"], quoted=change.value["quoted"], summary_review=review
        )
    link = Link(change.value["parent"], Relation(change.value["relation"]))
    return replace(
        node, link=link, link_review=review, parent_confidence=None, relation_confidence=None
    )


def _moved_to_topic(node: Node, base: Graph, history: list[Edit] | None) -> Node:
    """Its relation was to another parent, so it keeps its predicted stance instead."""
    stance = base.stances.get(node.id)
    relation = (
        _TO_TOPIC[stance]
        if stance
        else Relation.NONE
        if node.link.relation is Relation.NONE
        else None
    )
    conflicts = (f"{_describe(history[-1])}, which would now close a cycle",) if history else ()
    return replace(
        node,
        link=Link(TOPIC, relation),
        link_review=None,
        parent_confidence=0.0,
        relation_confidence=0.0,
        conflicts=node.conflicts + conflicts,
    )


def _describe(edit: Edit) -> str:
    value = edit.change.value
    if edit.change.field is Field.SUMMARY:
        return f"{edit.author} wrote “{value['text']}”"
    parent = "the topic" if value["parent"] == TOPIC else f"comment {value['parent']}"
    return f"{edit.author} chose “{value['relation']}” under {parent}"
