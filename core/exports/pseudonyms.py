"""Threads without what names people. Fields are copied by name, so that a new one cannot leak."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.exports.names import Names, Swap, swapped
from mootmap.core.graph import Graph, Link, Node, Source
from mootmap.core.thread import TOPIC, Comment, Thread

_CONFLICT = "Another reviewer decided differently"


def pseudonymised(discussions: Sequence[Discussion]) -> list[Discussion]:
    """A person has one pseudonym in all threads. Ids, which lead to the site, become numbers."""
    comments = [comment for d in discussions for comment in d.thread.comments]
    names = Names(
        (c.author for c in comments if c.author),
        (*(c.text for c in comments), *(d.shown.topic.lower() for d in discussions)),
    )
    return [_discussion(d, f"thread-{n}", names) for n, d in enumerate(discussions, 1)]


def _discussion(discussion: Discussion, thread_id: str, names: Names) -> Discussion:
    thread, graph = discussion.thread, discussion.graph
    ids = {**discussion.texts.numbers, TOPIC: TOPIC}
    swaps = {c.id: [] if c.is_blank else names.swaps(c.text) for c in thread.comments}
    comments = tuple(
        Comment(
            id=ids[c.id],
            text=swapped(c.text, swaps[c.id]),
            author=names.of_author.get(c.author or ""),
            reply_to=ids.get(c.reply_to or ""),
        )
        for c in thread.comments
    )
    if graph:
        nodes = {ids[i]: _node(node, ids, swaps, names) for i, node in graph.nodes.items()}
        graph = Graph(names.hide(graph.topic), nodes, graph.model, graph.caveats)
    hidden = Thread(
        id=thread_id,
        topic=names.hide(thread.topic),
        comments=comments,
        opening=names.hide(thread.opening),
        independent=thread.independent,
        size_on_site=thread.size_on_site,
    )
    scored = discussion.assessments.items()
    return Discussion(
        hidden, graph, (), {ids[i]: replace(a, meaning=b"") for i, a in scored if i in ids}
    )


def _node(
    node: Node, ids: Mapping[str, str], swaps: Mapping[str, list[Swap]], names: Names
) -> Node:
    sources = node.sources and tuple(
        Source(
            ids[s.comment],
            _moved(s.start, swaps[s.comment]),
            s.end and _moved(s.end, swaps[s.comment]),
        )
        for s in node.sources
    )
    claim = node.claim if node.sources is None else None
    return replace(
        node,
        claim=claim and (_moved(claim[0], swaps[node.id]), _moved(claim[1], swaps[node.id])),
        id=ids[node.id],
        link=Link(ids[node.link.parent], node.link.relation),
        summary=node.summary and names.hide(node.summary),
        conflicts=(_CONFLICT,) * len(node.conflicts),  # They name the reviewers too.
        alternatives=tuple(ids[i] for i in node.alternatives if i in ids),
        sources=sources,
        note=node.note and names.hide(node.note),
        group=node.group and names.hide(node.group),
    )


def _moved(offset: int, swaps: list[Swap]) -> int:
    """Where a split falls in the new text. One inside a name falls after its pseudonym."""
    return offset + sum(
        len(text) - (min(end, offset) - start) for start, end, text in swaps if start < offset
    )
