"""The text form of the SENSEI-ASG and Debatabase-ASG papers.

Main topic: Bins should be emptied weekly.
Comment 1: A comment's text.
Comment 1 (attacks Main topic): Its summary.
"""

import re
from collections.abc import Mapping

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats.markup import from_html
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Comment, Thread, content_id

_FLAGS = re.IGNORECASE | re.MULTILINE
_TOPIC_LINE = re.compile(r"^[ \t]*main[^\S\n]+topic[^\S\n]*:", _FLAGS)
_COMMENT_LINE = re.compile(
    r"^[ \t]*comment[^\S\n]+(\d+)[^\S\n]*(?:\(([^()\n]*)\)[^\S\n]*)?:", _FLAGS
)
_LINK = re.compile(r"(support|attack|none)s? (?:main topic|comment (\d+))", _FLAGS)


def recognises(text: str) -> bool:
    first = _COMMENT_LINE.search(text)
    return bool(
        first and (_TOPIC_LINE.search(text, 0, first.start()) or not text[: first.start()].strip())
    )


def has_topic(text: str) -> bool:
    return bool(_TOPIC_LINE.match(text))


def read(text: str, name: str) -> list[Discussion]:
    """Each "Main topic:" line starts a thread."""
    return [read_thread(part, name) for part in _TOPIC_LINE.split(text)[1:] or [text]]


def read_thread(text: str, topic: str, thread_id: str | None = None) -> Discussion:
    """One thread's comments, its graph, or both. `topic` serves where the text names none."""
    head, *pieces = _COMMENT_LINE.split(text)
    topic = one_line(_TOPIC_LINE.sub("", head)) or topic
    texts: dict[str, str] = {}
    nodes: dict[str, Node] = {}
    for number, link, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if number in (texts if link is None else nodes):
            raise MootmapError(f"Comment {number} is given twice under {topic!r}")
        if link is None:
            texts[number] = from_html(body)
        else:
            nodes[number] = Node(number, _read_link(number, link), one_line(body))
    texts = texts or {node.id: node.summary or "" for node in nodes.values()}
    for number in nodes.keys() - texts.keys():
        raise MootmapError(f"Comment {number} has a summary but no text under {topic!r}")
    comments = tuple(Comment(number, text) for number, text in texts.items())
    thread = Thread(thread_id or content_id(topic), topic, comments)
    if not nodes:
        return Discussion(thread)
    # The papers leave out of a graph the comments that are not arguments.
    every_node = (nodes.get(i) or Node(i, Link(TOPIC, Relation.NONE), "") for i in texts)
    return Discussion(thread, Graph.of(topic, every_node))


def _read_link(number: str, text: str) -> Link:
    if not (match := _LINK.fullmatch(one_line(text).lower())):
        raise MootmapError(
            f"Comment {number} has ({text}) where a link such as (attacks Comment 1) belongs"
        )
    return Link(
        match[2] or TOPIC, Relation.NONE if match[1] == "none" else Relation(match[1] + "s")
    )


def graph_lines(graph: Graph, numbers: Mapping[str, str]) -> list[str]:
    names = {TOPIC: "Main topic"} | {i: f"Comment {number}" for i, number in numbers.items()}
    return [
        f"{names[n.id]} ({n.link.relation or ''} {names[n.link.parent]}): "
        + one_line(n.summary or "")
        for n in graph.nodes.values()
    ]


def write(discussions: list[Discussion]) -> bytes:
    lines = []
    for discussion in discussions:
        graph = discussion.shown
        if not all(node.link.relation for node in graph.nodes.values()):
            raise MootmapError(
                f"thread {discussion.thread.id!r} has comments with no relation yet, which the "
                "paper's text form cannot hold; parse it first, or write JSONL"
            )
        lines += [
            f"Main topic: {one_line(graph.topic)}",
            *graph_lines(graph, discussion.texts.numbers),
        ]
    return ("\n\n".join(lines) + "\n").encode()
