"""How the window and pictures name things."""

from collections import Counter

from mootmap.core.edits import IMPORTED
from mootmap.core.graph import Graph, Link, Node, Relation, Stance
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC, Thread

STANCES = {Stance.FOR: "For", Stance.AGAINST: "Against"}
RELATIONS = {
    Relation.SUPPORTS: "Supports",
    Relation.ATTACKS: "Attacks",
    Relation.NONE: "Not an argument",
}


def number(thread: Thread, node_id: str) -> str:
    return "the topic" if node_id == TOPIC else f"#{thread.numbers[node_id]}"


def byline(thread: Thread, node_id: str) -> str:
    return " · ".join(filter(None, (number(thread, node_id), thread.by_id[node_id].author)))


def link(thread: Thread, value: Link) -> str:
    if value.relation is Relation.NONE:
        return "not an argument"
    return f"{value.relation or 'under'} {number(thread, value.parent)}"


def standing(thread: Thread, graph: Graph, node_id: str) -> str:
    if thread.by_id[node_id].is_blank:
        return "No text"
    if stance := graph.stances.get(node_id):
        return STANCES[stance]
    return "Set aside" if node_id in graph.set_aside else "Not judged"


def confidence(node: Node) -> str:
    """A parent that the file gave has no confidence to speak of."""
    odds = {
        "parent": None if node.parent_confidence == 1 else node.parent_confidence,
        "relation": node.relation_confidence,
    }
    return ", ".join(f"{name} {min(p, 0.99):.0%} sure" for name, p in odds.items() if p is not None)


def tally(thread: Thread, graph: Graph) -> str:
    counts = Counter(standing(thread, graph, node_id) for node_id in graph.nodes)
    kinds = ("For", "Against", "Set aside", "Not judged")
    parts = [f"{counts[kind]:,} {kind.lower()}" for kind in kinds if counts[kind]]
    if counts["No text"]:
        parts.append(f"{counts['No text']:,} with no text")
    return " · ".join([counted(len(graph.nodes), "comment"), *parts])


def provenance(graph: Graph) -> str:
    reviewed = sum(bool(node.link_review) for node in graph.nodes.values())
    if graph.model:
        origin = "Imported" if graph.model == IMPORTED else "Predicted"
        return f"{origin}; {reviewed:,} of {counted(len(graph.nodes), 'link')} reviewed"
    if graph.is_complete and graph.nodes:
        return "Reference graph, edited" if reviewed else "Reference graph"
    return "Not parsed"
