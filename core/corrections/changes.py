"""The parts from which corrections are built."""

from mootmap.core.edits import Change, Field, Verb
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Link, Node, Span


def node_in(graph: Graph, node_id: str) -> Node:
    if node_id not in graph.nodes:
        raise MootmapError(f"The thread has no comment {node_id!r}.")
    return graph.nodes[node_id]


def link_change(node_id: str, link: Link, verb: Verb) -> Change:
    return Change(
        node_id, verb, Field.LINK, {"parent": link.parent, "relation": str(link.relation)}
    )


def summary_change(node: Node, verb: Verb) -> Change:
    return Change(node.id, verb, Field.SUMMARY, {"text": node.summary or "", "quoted": node.quoted})


def sources_change(node: Node) -> Change:
    value = {
        "sources": node.extent,
        "summary": node.summary,
        "quoted": node.quoted,
        "link": [node.link.parent, node.link.relation],
    }
    return Change(node.id, Verb.SET, Field.SOURCES, value)


def setting(node_id: str, field: Field, **value: object) -> Change:
    return Change(node_id, Verb.SET, field, value)


def claim_change(node: Node, claim: Span | None) -> Change:
    """It lapses if the node is split or merged."""
    return setting(node.id, Field.CLAIM, span=claim and list(claim), sources=node.extent)


def rating_change(node: Node, topic: str, part: Field, score: float) -> Change:
    """It also lapses if the claim or the topic changes."""
    return setting(node.id, part, score=score, about=node.as_rated(topic))
