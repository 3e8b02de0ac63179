"""Lays people's edits over a prediction. The same inputs, in any order, give the same tree."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from mootmap.core.edits import IMPORTED, RATED, Edit, Field, Mode, Verb, upheld
from mootmap.core.graph import Graph, Link, Node, Relation, Review, Source, Stance, find_cycles
from mootmap.core.thread import TOPIC

_TO_TOPIC = {Stance.FOR: Relation.SUPPORTS, Stance.AGAINST: Relation.ATTACKS}
_Histories = dict[str, list[Edit]]


def resolve(base: Graph, edits: Iterable[Edit]) -> Graph:
    decisions: defaultdict[Field, _Histories] = defaultdict(dict)
    for edit in upheld(edits):
        decisions[edit.change.field].setdefault(edit.change.node, []).append(edit)
    if not decisions:
        return base
    topics = [edit.change.value["text"] for edit in decisions[Field.TOPIC].get(TOPIC, ())]
    topic, nodes = topics[-1] if topics else base.topic, dict(base.nodes)
    _reshape(nodes, decisions[Field.SOURCES])
    for field in (Field.LINK, Field.SUMMARY, Field.NOTE, Field.FLAG, Field.PIN, Field.GROUP):
        for node_id, history in decisions[field].items():
            if node_id in nodes:  # Whoever added it may have undone that.
                nodes[node_id] = _decided(nodes[node_id], history)
    links = decisions[Field.LINK]
    for node_id in (*links, *decisions[Field.SOURCES]):
        node = nodes.get(node_id)
        if node and node.link.parent != TOPIC and node.link.parent not in nodes:
            nodes[node_id] = _moved_to_topic(node, base, links.get(node_id), "which is gone")
    _merge(nodes, decisions[Field.MERGE])
    for node_id in nodes.keys() & {i for field in (Field.CLAIM, *RATED) for i in decisions[field]}:
        histories = (decisions[field].get(node_id, []) for field in (Field.CLAIM, *RATED))
        nodes[node_id] = _rated(nodes[node_id], topic, *histories)

    def firmness(node_id: str) -> tuple[object, ...]:
        if history := links.get(node_id):
            return 1, not nodes[node_id].conflicts, history[-1].order
        return 0, nodes[node_id].parent_confidence or 0, node_id

    for cycle in find_cycles({i: node.link.parent for i, node in nodes.items()}):
        weakest = min(cycle, key=firmness)
        nodes[weakest] = _moved_to_topic(
            nodes[weakest], base, links.get(weakest), "which would now close a cycle"
        )
    return replace(base, topic=topic, nodes=nodes)


def _reshape(nodes: dict[str, Node], histories: _Histories) -> None:
    for node_id, history in histories.items():
        value = history[-1].change.value
        parent, relation = value["link"]
        node = nodes.get(node_id) or Node(node_id, Link(parent, relation and Relation(relation)))
        nodes[node_id] = replace(
            node,
            sources=tuple(Source(*source) for source in value["sources"]),
            summary=value["summary"],
            quoted=value["quoted"],
            conflicts=_conflicts(history),
        )


def _merge(nodes: dict[str, Node], histories: _Histories) -> None:
    """A duplicate hands its text, its note and its replies to the node that it goes into."""
    into: dict[str, str] = {}

    def final(node_id: str) -> str:
        while node_id in into:
            node_id = into[node_id]
        return node_id

    for edit in sorted((history[-1] for history in histories.values()), key=lambda e: e.order):
        node_id, target = edit.change.node, final(edit.change.value["into"])
        if node_id != target and node_id in nodes and target in nodes:
            into[node_id] = target
            duplicate, node = nodes.pop(node_id), nodes[target]
            is_cited = duplicate.sources is None and any(s.comment == node_id for s in node.origins)
            nodes[target] = replace(
                node,
                sources=node.origins + (() if is_cited else duplicate.origins),
                note=" ".join(
                    filter(None, (node.note, duplicate.note * (duplicate.note not in node.note)))
                ),
                flagged=node.flagged or duplicate.flagged,
                pinned=node.pinned or duplicate.pinned,
            )
    for node in [n for n in nodes.values() if n.link.parent in into] if into else ():
        nodes[node.id] = replace(node, link=Link(final(node.link.parent), node.link.relation))


def _rated(node: Node, topic: str, claims: list[Edit], *answers: list[Edit]) -> Node:
    """Each person's last answer counts, if it was about the node as it is now."""
    spans = [e.change.value["span"] for e in claims if e.change.value["sources"] == node.extent]
    node = replace(node, claim=spans[-1] and tuple(spans[-1])) if spans else node
    about = node.as_rated(topic)
    scores = (
        {e.author: e.change.value["score"] for e in history if e.change.value["about"] == about}
        for history in answers
    )
    argument, analysis = (sum(s.values()) / len(s) if s else None for s in scores)
    return replace(node, ratings=(argument, analysis))


def _note(history: list[Edit]) -> str:
    """An edit replaces the notes that its author saw. Those written apart stand side by side."""
    notes: list[str] = []
    for value in (edit.change.value for edit in history):
        notes = [note for note in notes if note not in value.get("was", note)] + [value["text"]]
    return " / ".join(dict.fromkeys(filter(None, notes)))


def substance(edit: Edit) -> object:
    """What two edits of one field must share in order to agree."""
    value = edit.change.value
    keys = {Field.SOURCES: "sources", Field.SUMMARY: "text"}
    return value[keys[edit.change.field]] if edit.change.field in keys else value


def _conflicts(history: list[Edit]) -> tuple[str, ...]:
    """The latest edit holds. Anyone whose last word differs from it is listed."""
    return tuple(
        _describe(edit)
        for edit in {edit.author: edit for edit in history}.values()
        if substance(edit) != substance(history[-1]) and edit.author != IMPORTED
    )


def _decided(node: Node, history: list[Edit]) -> Node:
    change = history[-1].change
    value = change.value
    review = Review.CONFIRMED if change.verb is Verb.CONFIRM else Review.CORRECTED
    match change.field:
        case Field.NOTE:
            return replace(node, note=_note(history))
        case Field.FLAG:
            return replace(node, flagged=value["on"])
        case Field.PIN:
            return replace(node, pinned=value["on"])
        case Field.GROUP:
            return replace(node, group=value["text"])
        case Field.SUMMARY:
            return replace(
                node,
                summary=value["text"],
                quoted=value["quoted"],
                summary_review=review,
                conflicts=node.conflicts + _conflicts(history),
            )
    return replace(
        node,
        link=Link(value["parent"], Relation(value["relation"])),
        link_review=Review.BULK if history[-1].mode is Mode.BULK else review,
        parent_confidence=None,
        relation_confidence=None,
        conflicts=node.conflicts + _conflicts(history),
    )


def _moved_to_topic(node: Node, base: Graph, history: list[Edit] | None, why: str) -> Node:
    """Its relation was to another parent, so it keeps its predicted stance instead."""
    stance = base.stances.get(node.id)
    aside = Relation.NONE if node.link.relation is Relation.NONE else None
    return replace(
        node,
        link=Link(TOPIC, _TO_TOPIC[stance] if stance else aside),
        link_review=None,
        parent_confidence=0.0,
        relation_confidence=0.0,
        conflicts=node.conflicts + ((f"{_describe(history[-1])}, {why}",) if history else ()),
    )


def _describe(edit: Edit) -> str:
    value = edit.change.value
    if edit.change.field is Field.SUMMARY:
        return f"{edit.author} wrote “{value['text']}”"
    if edit.change.field is Field.SOURCES:
        return f"{edit.author} split it elsewhere"
    parent = "the topic" if value["parent"] == TOPIC else f"comment {value['parent']}"
    return f"{edit.author} chose “{value['relation']}” under {parent}"
