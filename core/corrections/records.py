"""Whole graphs as edits: the decisions that a file carries, and a graph signed off as gold."""

from dataclasses import replace

from mootmap.core.corrections.changes import (
    claim_change,
    link_change,
    rating_change,
    setting,
    sources_change,
    summary_change,
)
from mootmap.core.edits import RATED, Action, Change, Edit, Field, Mode, Verb
from mootmap.core.errors import MootmapError
from mootmap.core.graph import ONE_BY_ONE, Graph, Link, Node, Relation, Review
from mootmap.core.reshaping import by_comment, holders
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC


def recorded_in(graph: Graph) -> list[Action]:
    """What people decided in an exported graph, so that it outlasts the next parse."""
    changes: list[Change] = []
    bulk: list[Change] = []
    held = holders(graph)
    for node in graph.nodes.values():
        own = tuple(
            s
            for s in node.origins
            if held[s.comment] != node.id or s.comment == node.id or s.start or s.end
        )
        if node.is_added or any(source.start or source.end for source in own):
            changes.append(sources_change(replace(node, sources=own)))
        parent = graph.nodes.get(node.link.parent)
        if node.link.relation and (node.link_review or (parent and parent.is_added)):
            change = link_change(node.id, node.link, _verb(node.link_review))
            (changes if node.link_review in ONE_BY_ONE else bulk).append(change)
        if node.summary_review:
            changes.append(summary_change(node, _verb(node.summary_review)))
        changes += [setting(node.id, Field.NOTE, text=node.note)] * bool(node.note)
        changes += [setting(node.id, Field.FLAG, on=True)] * node.flagged
        changes += [setting(node.id, Field.PIN, on=True)] * node.pinned
        changes += [setting(node.id, Field.GROUP, text=node.group)] * bool(node.group)
        changes += [claim_change(node, node.claim)] if node.claim else []
        changes += [
            rating_change(node, graph.topic, part, score)
            for part, score in zip(RATED, node.ratings, strict=True)
            if score is not None
        ]
    changes += [setting(i, Field.MERGE, into=holder) for i, holder in held.items() if i != holder]
    title = "Import corrections"
    return [Action(title, tuple(changes)), Action(title, tuple(bulk), Mode.BULK)]


def _verb(review: Review | None) -> Verb:
    return Verb.SET if review is Review.CORRECTED else Verb.CONFIRM


def sign_off(graph: Graph) -> Action:
    """Freezes the graph as the thread's gold. Later edits do not change it."""
    nodes = by_comment(graph).nodes.values()
    if unjudged := sum(node.link.relation is None for node in nodes):
        raise MootmapError(f"Judge every comment before signing off: {unjudged:,} to go.")
    caveats = ["The gold graph was signed off from a prediction."] * bool(graph.model)
    if graph.model and (unread := sum(node.link_review not in ONE_BY_ONE for node in nodes)):
        caveats.append(f"In the gold graph, nobody reviewed {counted(unread, 'link')} singly.")
    rows = [[n.id, n.link.parent, n.link.relation, n.summary or ""] for n in nodes]
    change = setting(TOPIC, Field.GOLD, topic=graph.topic, nodes=rows, caveats=caveats)
    return Action("Sign off as gold", (change,))


def signed_off(edit: Edit) -> Graph:
    value = edit.change.value
    nodes = (
        Node(i, Link(parent, Relation(relation)), summary)
        for i, parent, relation, summary in value["nodes"]
    )
    return replace(Graph.of(value["topic"], nodes), caveats=tuple(value["caveats"]))
