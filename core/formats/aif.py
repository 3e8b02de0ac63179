"""AIF and xAIF, and the files of OVA 2. Locutions and other dialogue nodes are not statements."""

from mootmap.core.discussion import Discussion
from mootmap.core.formats import maps, own_maps
from mootmap.core.formats.maps import Scheme, Statement
from mootmap.core.formats.records import (
    Record,
    first_text,
    objects,
    optional_child,
    optional_objects,
)
from mootmap.core.graph import Relation

_SCHEMES = {
    "RA": Scheme(Relation.SUPPORTS),
    "CA": Scheme(Relation.ATTACKS),
    "MA": Scheme(None, "rephrase"),
    "PA": Scheme(None, "preference"),
}


def recognises(record: Record) -> bool:
    graph = _graph(record)
    nodes = graph.get("nodes")
    return (
        isinstance(nodes, list)
        and isinstance(graph.get("edges"), list)
        and all(isinstance(node, dict) and "type" in node for node in nodes[:1])
    )


def read(records: list[Record], name: str) -> list[Discussion]:
    return [discussion for record in records for discussion in _map(_graph(record), name)]


def _graph(record: Record) -> Record:
    return optional_child(record, "AIF") or optional_child(record, "aif") or record


def _map(graph: Record, name: str) -> list[Discussion]:
    nodes = {first_text(node, "nodeID", "id"): node for node in objects(graph, "nodes")}
    statements = {
        i: Statement(first_text(node, "text"))
        for i, node in nodes.items()
        if node.get("type") == "I"
    }
    schemes = {i: s for i, node in nodes.items() if (s := _SCHEMES.get(first_text(node, "type")))}
    arrows = [(_end(edge, "from"), _end(edge, "to")) for edge in optional_objects(graph, "edges")]
    edges, notes = maps.through_schemes(statements, schemes, arrows)
    ours = {i: optional_child(nodes[i], "mootmap") for i in statements}
    if own_maps.recognises(ours):
        return own_maps.read(name, statements, edges, ours)
    main = next((i for i in statements if nodes[i].get("majorClaim")), None)
    return [maps.fitted(name, name, statements, edges, main, notes)]


def _end(edge: Record, end: str) -> str:
    return first_text(edge, f"{end}ID") or first_text(optional_child(edge, end), "id")
