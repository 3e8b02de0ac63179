"""Mootmap's interchange format, a thread a line. docs/formats.md lists its keys."""

import json
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import links
from mootmap.core.formats.records import objects, optional_text, text
from mootmap.core.graph import Graph, Link, Node, Relation, Review
from mootmap.core.thread import TOPIC, Comment, Thread

FORMAT = 1
Choice = TypeVar("Choice", bound=StrEnum)
# Valid inside JSON strings, but line ends to many programs that read a line at a time.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def read(record: Any) -> Discussion:
    if not isinstance(record, dict) or "format" not in record:
        raise MootmapError(
            'JSON that is neither a Reddit thread nor a Mootmap thread (no "format" key)'
        )
    if not (version := text(record, "format")).isdecimal():
        raise MootmapError(f'"format" is {version!r}; it must be {FORMAT}')
    if version != str(FORMAT):
        raise MootmapError(
            f"format {version} needs a newer Mootmap; this one reads format {FORMAT}"
        )
    topic, rows = text(record, "topic"), objects(record, "nodes")
    comments = []
    for place, row in enumerate(rows, 1):
        with naming(f"node {place}"):
            author, reply_to = optional_text(row, "author"), optional_text(row, "reply_to")
            comments.append(Comment(text(row, "id"), text(row, "text"), author, reply_to or None))
    repaired, notes = links.repair(comments)
    opening = optional_text(record, "opening") or ""
    thread = Thread(text(record, "id"), topic, repaired, opening, record.get("independent") is True)
    if not any(row.get(key) for row in rows for key in ("parent", "relation", "summary")):
        return Discussion(thread, notes=notes)
    graph = Graph.of(topic, (_read_node(row, thread.by_id[text(row, "id")]) for row in rows))
    caveats = record.get("caveats")
    caveats = tuple(map(str, caveats)) if isinstance(caveats, list) else ()
    return Discussion(
        thread, replace(graph, model=optional_text(record, "model"), caveats=caveats), notes
    )


def _read_node(row: dict[str, Any], comment: Comment) -> Node:
    with naming(f"node {comment.id!r}"):
        parent = optional_text(row, "parent") or comment.reply_to or TOPIC
        return Node(
            comment.id,
            Link(parent, _choice(row, "relation", Relation)),
            optional_text(row, "summary"),
            quoted=row.get("quoted") is True,
            parent_confidence=_probability(row, "parent_confidence"),
            relation_confidence=_probability(row, "relation_confidence"),
            link_review=_choice(row, "link_review", Review),
            summary_review=_choice(row, "summary_review", Review),
        )


def _choice(row: dict[str, Any], key: str, kind: type[Choice]) -> Choice | None:
    value = optional_text(row, key)
    try:
        return kind(value.strip().lower()) if value else None
    except ValueError:
        raise MootmapError(f'"{key}" is {value!r}; it must be one of {", ".join(kind)}') from None


def _probability(row: dict[str, Any], key: str) -> float | None:
    value = row.get(key)
    if value is not None and not (isinstance(value, int | float) and 0 <= value <= 1):
        raise MootmapError(f'"{key}" must be a number from 0 to 1')
    return value


def write(discussions: list[Discussion]) -> bytes:
    lines = (json.dumps(_thread_record(d), ensure_ascii=False) for d in discussions)
    return "".join(line.translate(_LINE_ENDS) + "\n" for line in lines).encode()


def _thread_record(discussion: Discussion) -> dict[str, Any]:
    thread, graph = discussion.thread, discussion.graph
    extras = {
        "opening": thread.opening,
        "independent": thread.independent,
        "model": graph and graph.model,
        "caveats": graph and graph.caveats,
    }
    return {
        "format": FORMAT,
        "id": thread.id,
        "topic": graph.topic if graph else thread.topic,
        **{key: value for key, value in extras.items() if value},
        "nodes": [_node_record(comment, graph) for comment in thread.comments],
    }


def _node_record(comment: Comment, graph: Graph | None) -> dict[str, Any]:
    record = {
        "id": comment.id,
        "text": comment.text,
        "author": comment.author,
        "reply_to": comment.reply_to,
    }
    if not graph:
        return record | dict.fromkeys(("parent", "relation", "summary"))
    node = graph.nodes[comment.id]
    extras = {
        "stance": None if comment.is_blank else graph.stances.get(node.id),
        "quoted": node.quoted or None,
        "parent_confidence": node.parent_confidence,
        "relation_confidence": node.relation_confidence,
        "link_review": node.link_review,
        "summary_review": node.summary_review,
    }
    return {
        **record,
        "parent": node.link.parent,
        "relation": node.link.relation,
        "summary": node.summary,
        **{key: value for key, value in extras.items() if value is not None},
    }
