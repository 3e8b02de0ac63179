"""What a person can do to a graph. Each function checks the step and describes it as an Action."""

from mootmap.core.edits import Action, Change, Field, Verb
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Link, Node, Relation, Review
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC


def attach(graph: Graph, node_id: str, parent: str, relation: Relation) -> Action:
    """Set a link whole: a relation means nothing apart from the pair that it was chosen for."""
    node, link = _node(graph, node_id), Link(parent, Relation(relation))
    if parent != TOPIC:
        _node(graph, parent)
    if not graph.can_attach(node_id, parent):
        raise MootmapError("A comment cannot be attached to itself or to one of its own replies.")
    if link == node.link:
        return confirm_link(graph, node_id)
    if parent != node.link.parent:
        title = "Move to another parent"
    else:
        title = "Set aside" if link.relation is Relation.NONE else f"Mark as “{link.relation}”"
    return Action(title, (_link_change(node_id, link, Verb.SET),))


def relate(graph: Graph, node_id: str, relation: Relation) -> Action:
    return attach(graph, node_id, _node(graph, node_id).link.parent, relation)


def flip(graph: Graph, node_id: str) -> Action:
    relation = _node(graph, node_id).link.relation
    if relation not in (Relation.SUPPORTS, Relation.ATTACKS):
        raise MootmapError(
            "This comment neither supports nor attacks, so there is nothing to flip."
        )
    return relate(
        graph, node_id, Relation.ATTACKS if relation is Relation.SUPPORTS else Relation.SUPPORTS
    )


def confirm_link(graph: Graph, node_id: str) -> Action:
    node = _node(graph, node_id)
    if node.link.relation is None:
        raise MootmapError("This comment has no relation to confirm yet.")
    settled = node.link_review and not node.conflicts
    return Action(
        "Confirm link", () if settled else (_link_change(node_id, node.link, Verb.CONFIRM),)
    )


def confirm_summary(graph: Graph, node_id: str) -> Action:
    node = _node(graph, node_id)
    if node.summary is None:
        raise MootmapError("This comment has no summary to confirm yet.")
    settled = node.summary_review and not node.conflicts
    return Action("Confirm summary", () if settled else (_summary_change(node, Verb.CONFIRM),))


def set_summary(graph: Graph, node_id: str, text: str) -> Action:
    change = Change(node_id, Verb.SET, Field.SUMMARY, {"text": one_line(text), "quoted": False})
    unchanged = one_line(text) == one_line(_node(graph, node_id).summary or "")
    return Action("Edit summary", () if unchanged else (change,))


def set_topic(graph: Graph, text: str) -> Action:
    if not text.strip():
        raise MootmapError("The topic cannot be empty.")
    change = Change(TOPIC, Verb.SET, Field.TOPIC, {"text": one_line(text)})
    return Action("Edit topic", () if one_line(text) == one_line(graph.topic) else (change,))


def recorded_in(graph: Graph) -> Action:
    """The reviews that an exported graph carries, so that they outlast the next parse."""
    verbs = {Review.CONFIRMED: Verb.CONFIRM, Review.CORRECTED: Verb.SET}
    nodes = graph.nodes.values()
    links = [
        _link_change(n.id, n.link, verbs[n.link_review])
        for n in nodes
        if n.link_review and n.link.relation
    ]
    summaries = [_summary_change(n, verbs[n.summary_review]) for n in nodes if n.summary_review]
    return Action("Import corrections", (*links, *summaries))


def _node(graph: Graph, node_id: str) -> Node:
    if node_id not in graph.nodes:
        raise MootmapError(f"The thread has no comment {node_id!r}.")
    return graph.nodes[node_id]


def _link_change(node_id: str, link: Link, verb: Verb) -> Change:
    return Change(
        node_id, verb, Field.LINK, {"parent": link.parent, "relation": str(link.relation)}
    )


def _summary_change(node: Node, verb: Verb) -> Change:
    return Change(node.id, verb, Field.SUMMARY, {"text": node.summary or "", "quoted": node.quoted})
