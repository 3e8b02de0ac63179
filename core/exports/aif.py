"""The Argument Interchange Format as AIFdb writes it, and xAIF, which wraps it for OVA."""

import json
from collections import Counter
from itertools import count
from typing import Any

from mootmap.core.discussion import Discussion
from mootmap.core.exports.statements import data, has_edge, statement
from mootmap.core.graph import Relation
from mootmap.core.thread import TOPIC

_SCHEMES = {
    Relation.SUPPORTS: {"text": "Default Inference", "type": "RA"},
    Relation.ATTACKS: {"text": "Default Conflict", "type": "CA"},
}
_COLUMN, _ROW = 260, 110
_Record = dict[str, Any]


def write(discussions: list[Discussion]) -> bytes:
    return _dump(_graph(discussions)[0])


def write_extended(discussions: list[Discussion]) -> bytes:
    graph, levels = _graph(discussions)
    taken: Counter[int] = Counter()
    placed = []
    for node_id, level in levels.items():
        taken[level] += 1
        x, y = taken[level] * _COLUMN, (level + 1) * _ROW
        placed.append({"nodeID": node_id, "visible": True, "x": x, "y": y, "timestamp": ""})
    lines = [{"fromID": e["fromID"], "toID": e["toID"], "visible": True} for e in graph["edges"]]
    unused = ("schemefulfillments", "descriptorfulfillments", "participants")
    return _dump(
        {
            "AIF": graph | {key: [] for key in unused},
            "text": "",  # OVA shows this as HTML, so nobody's words go here.
            "OVA": {"firstname": "", "surname": "", "url": "", "nodes": placed, "edges": lines},
        }
    )


def _graph(discussions: list[Discussion]) -> tuple[_Record, dict[str, int]]:
    """The AIF graph, and how far below its topic each of its nodes is."""
    nodes: list[_Record] = []
    pairs: list[tuple[str, str]] = []
    levels: dict[str, int] = {}
    fresh = map(str, count(1))
    for discussion in discussions:
        graph = discussion.shown
        ids = {i: next(fresh) for i in (TOPIC, *graph.nodes)}
        about = {"id": TOPIC, "thread": discussion.thread.id}
        nodes.append({"nodeID": ids[TOPIC], "text": graph.topic, "type": "I", "mootmap": about})
        nodes += (
            {
                "nodeID": ids[node.id],
                "text": statement(discussion, node),
                "type": "I",
                "mootmap": data(discussion, node),
            }
            for node in graph.nodes.values()
        )
        levels[ids[TOPIC]] = 0
        for node in graph.descendants():
            own, parent = ids[node.id], ids[node.link.parent]
            levels[own] = levels[parent] + 2
            if node.link.relation and has_edge(node):
                scheme = next(fresh)
                nodes.append({"nodeID": scheme, **_SCHEMES[node.link.relation]})
                pairs += (own, scheme), (scheme, parent)
                levels[scheme] = levels[parent] + 1
    edges = [
        {"edgeID": str(place), "fromID": start, "toID": end, "formEdgeID": None}
        for place, (start, end) in enumerate(pairs, 1)
    ]
    return {"nodes": nodes, "edges": edges, "locutions": []}, levels


def _dump(record: _Record) -> bytes:
    return (json.dumps(record, ensure_ascii=False) + "\n").encode()
