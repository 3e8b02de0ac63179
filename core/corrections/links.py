"""Setting and confirming links, one at a time or in bulk."""

from collections.abc import Iterable, Sequence

from mootmap.core.corrections.changes import link_change, node_in
from mootmap.core.edits import Action, Mode, Verb
from mootmap.core.errors import MootmapError
from mootmap.core.graph import ONE_BY_ONE, Graph, Link, Relation
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC


def attach(graph: Graph, node_id: str, parent: str, relation: Relation) -> Action:
    """Set a link whole: a relation means nothing apart from the pair that it was chosen for."""
    node, link = node_in(graph, node_id), Link(parent, Relation(relation))
    if parent != TOPIC:
        node_in(graph, parent)
    if not graph.can_attach(node_id, parent):
        raise MootmapError("A comment cannot be attached to itself or to one of its own replies.")
    if link == node.link:
        return confirm_link(graph, node_id)
    if parent != node.link.parent:
        title = "Move to another parent"
    else:
        title = "Set aside" if link.relation is Relation.NONE else f"Mark as “{link.relation}”"
    return Action(title, (link_change(node_id, link, Verb.SET),))


def relate(graph: Graph, node_id: str, relation: Relation) -> Action:
    return attach(graph, node_id, node_in(graph, node_id).link.parent, relation)


def flip(graph: Graph, node_id: str) -> Action:
    relation = node_in(graph, node_id).link.relation
    if relation not in (Relation.SUPPORTS, Relation.ATTACKS):
        raise MootmapError(
            "This comment neither supports nor attacks, so there is nothing to flip."
        )
    return relate(
        graph, node_id, Relation.ATTACKS if relation is Relation.SUPPORTS else Relation.SUPPORTS
    )


def confirm_link(graph: Graph, node_id: str) -> Action:
    node = node_in(graph, node_id)
    if node.link.relation is None:
        raise MootmapError("This comment has no relation to confirm yet.")
    settled = node.link_review in ONE_BY_ONE and not node.conflicts
    return Action(
        "Confirm link", () if settled else (link_change(node_id, node.link, Verb.CONFIRM),)
    )


def together(actions: Sequence[Action]) -> Action:
    """Several nodes' corrections as one step, which counts as bulk."""
    if len(actions) == 1:
        return actions[0]
    changes = tuple(change for action in actions for change in action.changes)
    return Action(f"Correct {counted(len(changes), 'comment')}", changes, Mode.BULK)


def attach_all(graph: Graph, node_ids: Sequence[str], parent: str, relation: Relation) -> Action:
    return together([attach(graph, i, parent, relation) for i in node_ids])


def confirm_all(graph: Graph, node_ids: Iterable[str]) -> Action:
    """Links that are unjudged, disputed or reviewed already stay as they are."""
    changes = tuple(
        link_change(node.id, node.link, Verb.CONFIRM)
        for node in (node_in(graph, i) for i in node_ids)
        if node.link.relation and not node.link_review and not node.conflicts
    )
    return Action(f"Confirm {counted(len(changes), 'link')} in bulk", changes, Mode.BULK)


def confirm_branch(graph: Graph, node_id: str) -> Action:
    own = [] if node_id == TOPIC else [node_in(graph, node_id)]
    return confirm_all(graph, (node.id for node in (*own, *graph.descendants(node_id))))


def confirm_above(graph: Graph, confidence: float) -> Action:
    sure = (n for n in graph.nodes.values() if n.confidence and n.confidence >= confidence)
    return confirm_all(graph, (node.id for node in sure))
