"""Maps that Mootmap wrote, in which each statement carries its comment as data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.formats import maps
from mootmap.core.formats.maps import Edge, Statement
from mootmap.core.formats.records import Record, first_text, optional_text, text
from mootmap.core.graph import Relation
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Comment


def recognises(data: Mapping[str, Record]) -> bool:
    return any(map(_is_comment, data.values()))


def read(
    name: str,
    statements: Mapping[str, Statement],
    edges: Sequence[Edge],
    data: Mapping[str, Record],
) -> list[Discussion]:
    """Each thread's statements follow its topic's."""
    threads: list[dict[str, Statement]] = []
    places = {}
    for key, statement in statements.items():
        about = data.get(key, {})
        if not threads or about.get("id") == TOPIC:
            threads.append({})
        if _is_comment(about):
            author = optional_text(about, "author")
            comment = Comment(text(about, "id"), text(about, "text"), author)
            statement = replace(statement, comment=comment)
        threads[-1][key], places[key] = statement, len(threads) - 1
    own_edges: list[list[Edge]] = [[] for _ in threads]
    for edge in edges:
        if places[edge.source] == places[edge.target]:
            own_edges[places[edge.source]].append(edge)
    return [_thread(name, *pair, data) for pair in zip(threads, own_edges, strict=True)]


def _is_comment(about: Record) -> bool:
    return "id" in about and "text" in about


def _thread(
    name: str, statements: dict[str, Statement], edges: list[Edge], data: Mapping[str, Record]
) -> Discussion:
    root = next(iter(statements))
    keys = {s.comment.id: key for key, s in statements.items() if s.comment} | {TOPIC: root}
    # A node with no edge is either set aside or not judged yet.
    unlinked = [
        Edge(key, keys[parent], Relation.NONE if data[key].get("set_aside") else None)
        for key in statements
        if (parent := first_text(data.get(key, {}), "parent")) in keys
    ]
    thread_id = first_text(data.get(root, {}), "thread") or name
    found = maps.fitted(thread_id, name, statements, [*edges, *unlinked], root)
    thread, graph = found.thread, found.shown
    graph = graph.with_nodes(
        replace(node, summary=None)
        for node in graph.nodes.values()
        if not node.link.relation and node.summary == one_line(thread.by_id[node.id].text)
    )
    if any(node.link.relation or node.summary for node in graph.nodes.values()):
        return replace(found, graph=graph)
    replies = tuple(replace(c, reply_to=graph.nodes[c.id].link.parent) for c in thread.comments)
    return Discussion(replace(thread, comments=replies))
