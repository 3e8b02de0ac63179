"""Mootmap's interchange format, a thread a line. docs/formats.md lists its keys."""

import json
from dataclasses import asdict, replace
from enum import StrEnum
from typing import Any, TypeVar

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import links
from mootmap.core.formats.records import (
    as_text,
    objects,
    optional_count,
    optional_text,
    scalars,
    text,
)
from mootmap.core.graph import Graph, Link, Node, Relation, Review, Source, Span
from mootmap.core.quality.assessment import Assessment
from mootmap.core.reshaping import holders
from mootmap.core.thread import TOPIC, Comment, Thread

FORMAT = 1
Choice = TypeVar("Choice", bound=StrEnum)
# Valid inside JSON strings, but line ends to many programs that read a line at a time.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def recognises(record: dict[str, Any]) -> bool:
    return "format" in record and ("nodes" in record or "topic" in record)


def read(record: dict[str, Any]) -> Discussion:
    if not (version := text(record, "format")).isdecimal():
        raise MootmapError(f'"format" is {version!r}; it must be {FORMAT}')
    if version != str(FORMAT):
        raise MootmapError(
            f"format {version} needs a newer Mootmap; this one reads format {FORMAT}"
        )
    topic, rows = text(record, "topic"), objects(record, "nodes")
    comments, texts = [], dict[str, str]()
    for place, row in enumerate(rows, 1):
        with naming(f"node {place}"):
            author, reply_to = optional_text(row, "author"), optional_text(row, "reply_to")
            time, fields = optional_text(row, "time"), scalars(row.get("fields"))
            comment = Comment(
                text(row, "id"), text(row, "text"), author, reply_to or None, time, fields
            )
            if texts.setdefault(comment.id, comment.text) != comment.text:
                raise MootmapError(f"two different comments have the id {comment.id!r}")
            comments += [comment] * (row.get("added") is not True)
    repaired, notes = links.repair(comments)
    opening = optional_text(record, "opening") or ""
    thread = Thread(
        text(record, "id"),
        topic,
        repaired,
        opening,
        record.get("independent") is True,
        optional_count(record, "size_on_site"),
    )
    assessments = {text(r, "id"): a for r in rows if (a := _read_assessment(r))}
    if not any(row.get(key) for row in rows for key in ("parent", "relation", "summary", "added")):
        return Discussion(thread, None, notes, assessments)
    graph = Graph.of(topic, (_read_node(row, thread) for row in rows if not row.get("merged_into")))
    for lost in thread.by_id.keys() - holders(graph).keys():
        raise MootmapError(f'node {lost!r} is in no node\'s "sources"')
    caveats = record.get("caveats")
    caveats = tuple(map(as_text, caveats)) if isinstance(caveats, list) else ()
    return Discussion(
        thread,
        replace(graph, model=optional_text(record, "model"), caveats=caveats),
        notes,
        assessments,
    )


def _read_node(row: dict[str, Any], thread: Thread) -> Node:
    node_id = text(row, "id")
    comment, others = thread.by_id.get(node_id), row.get("alternatives")
    with naming(f"node {node_id!r}"):
        parent = optional_text(row, "parent") or (comment and comment.reply_to) or TOPIC
        sources = _read_sources(row, thread) if "sources" in row or not comment else None
        node = Node(
            node_id,
            Link(parent, _choice(row, "relation", Relation)),
            optional_text(row, "summary"),
            quoted=row.get("quoted") is True,
            parent_confidence=_probability(row, "parent_confidence"),
            relation_confidence=_probability(row, "relation_confidence"),
            link_review=_choice(row, "link_review", Review),
            summary_review=_choice(row, "summary_review", Review),
            alternatives=tuple(map(as_text, others)) if isinstance(others, list) else (),
            sources=sources,
            note=optional_text(row, "note") or "",
            flagged=row.get("flagged") is True,
            pinned=row.get("pinned") is True,
            group=optional_text(row, "group") or "",
            claim=_read_claim(row),
            ratings=(_probability(row, "argument_rating"), _probability(row, "analysis_rating")),
        )
        if (
            node_id == TOPIC
            or node.is_added != (row.get("added") is True)
            or node.is_added == bool(comment)
        ):
            raise MootmapError(
                'a comment must be in its own "sources", and an added node must have a new id'
            )
        return node


def _read_claim(row: dict[str, Any]) -> Span | None:
    match row.get("claim"):
        case None:
            return None
        case [int(start), int(end)] if 0 <= start < end:
            return start, end
    raise MootmapError('"claim" must be two offsets, the lower first')


def _read_assessment(row: dict[str, Any]) -> Assessment | None:
    argument, analysis, relevance = (
        (_probability(row, key) for key in ("argument_quality", "analysis_quality", "relevance"))
        if row.get("argument_quality") is not None
        else (None, None, None)
    )
    if argument is None or relevance is None:
        return None
    return Assessment(argument, analysis, relevance, row.get("off_topic") is True)


def _read_sources(row: dict[str, Any], thread: Thread) -> tuple[Source, ...]:
    sources = tuple(
        Source(
            text(item, "comment"), optional_count(item, "start") or 0, optional_count(item, "end")
        )
        for item in objects(row, "sources")
    )
    for missing in {source.comment for source in sources} - thread.by_id.keys():
        raise MootmapError(f"its source {missing!r} is not a comment of the thread")
    return sources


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
        "size_on_site": thread.size_on_site,
        "model": graph and graph.model,
        "caveats": graph and graph.caveats,
    }
    return {
        "format": FORMAT,
        "id": thread.id,
        "topic": graph.topic if graph else thread.topic,
        **{key: value for key, value in extras.items() if value},
        "nodes": [
            record | (found.scores() if (found := discussion.assessments.get(record["id"])) else {})
            for record in _node_records(discussion)
        ],
    }


def _node_records(discussion: Discussion) -> list[dict[str, Any]]:
    """Every comment, whole, and then the nodes that people added."""
    graph = discussion.graph
    if not graph:
        empty = dict.fromkeys(("parent", "relation", "summary"))
        return [_as_imported(comment) | empty for comment in discussion.thread.comments]
    held = holders(graph)
    added = [discussion.texts.by_id[i] for i, node in graph.nodes.items() if node.is_added]
    return [
        _as_imported(comment)
        | _decisions(graph.nodes[held.get(comment.id, comment.id)], comment, graph)
        for comment in (*discussion.thread.comments, *added)
    ]


def _as_imported(comment: Comment) -> dict[str, Any]:
    record = asdict(comment) | {"fields": dict(comment.fields)}
    return {key: value for key, value in record.items() if value or key not in ("time", "fields")}


def _decisions(node: Node, comment: Comment, graph: Graph) -> dict[str, Any]:
    extras: dict[str, Any] = {"stance": None if comment.is_blank else graph.stances.get(node.id)}
    if node.id != comment.id:
        extras["merged_into"] = node.id
    else:
        extras |= {
            "quoted": node.quoted or None,
            "parent_confidence": node.parent_confidence,
            "relation_confidence": node.relation_confidence,
            "alternatives": node.alternatives or None,
            "link_review": node.link_review,
            "summary_review": node.summary_review,
            "added": node.is_added or None,
            "sources": node.sources and list(map(asdict, node.sources)),
            "note": node.note or None,
            "flagged": node.flagged or None,
            "pinned": node.pinned or None,
            "group": node.group or None,
            "claim": node.claim,
            "argument_rating": node.ratings[0],
            "analysis_rating": node.ratings[1],
        }
    return {
        "parent": node.link.parent,
        "relation": node.link.relation,
        "summary": node.summary,
        **{key: value for key, value in extras.items() if value is not None},
    }
