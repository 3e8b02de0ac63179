"""Adding, splitting and merging nodes. The comments themselves never change."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from mootmap.core.corrections.changes import (
    link_change,
    node_in,
    setting,
    sources_change,
    summary_change,
)
from mootmap.core.edits import Action, Edit, Field, Verb, latest
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Link, Node, Relation, Source
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Thread, content_id


def add_claim(graph: Graph, parent: str, relation: Relation, text: str) -> Action:
    """A point that comments rest on, but that none of them states."""
    if not text.strip():
        raise MootmapError("The claim cannot be empty.")
    if parent != TOPIC:
        node_in(graph, parent)
    node = Node(_new_id(), Link(parent, Relation(relation)), one_line(text), sources=())
    changes = (
        sources_change(node),
        link_change(node.id, node.link, Verb.SET),
        summary_change(node, Verb.SET),
    )
    return Action("Add an unstated claim", changes)


def split(graph: Graph, thread: Thread, node_id: str, offset: int) -> Action:
    """The comment's text from `offset` on becomes a sibling, whose link is still to be reviewed."""
    from mootmap.core.engines.summaries import quotation

    node = node_in(graph, node_id)
    if len(node.origins) != 1:
        raise MootmapError("Only a node that stands for one comment can be split.")
    (source,) = node.origins
    text = thread.by_id[source.comment].text
    offset = len(text) - len(text[offset:].lstrip())  # Either side of a space is one place.
    parts = replace(source, end=offset), replace(source, start=offset)
    texts = [text[part.start : part.end] for part in parts]
    if offset <= source.start or not all(text.strip() for text in texts):
        raise MootmapError("Choose a place inside the comment, with text on both sides.")
    halves = (
        Node(i, node.link, quotation(text, graph.topic).text, quoted=True, sources=(part,))
        for i, part, text in zip((node_id, _part_id(parts[1])), parts, texts, strict=True)
    )
    return Action("Split a comment", tuple(map(sources_change, halves)))


def merge(graph: Graph, node_ids: Sequence[str]) -> Action:
    """The first node takes over the others' text and replies."""
    nodes = [node_in(graph, i) for i in dict.fromkeys(node_ids)]
    if len(nodes) < 2:
        raise MootmapError("Select at least two comments to merge.")
    if len({graph.stances.get(node.id) for node in nodes}) > 1:
        raise MootmapError("These comments take different sides; correct their links first.")
    target, *duplicates = nodes
    if not all(graph.can_attach(duplicate.id, target.id) for duplicate in duplicates):
        raise MootmapError("A comment cannot be merged into one of its own replies.")
    changes = tuple(setting(node.id, Field.MERGE, into=target.id) for node in duplicates)
    return Action("Merge duplicates", changes)


def unmerge(edits: Sequence[Edit], node_id: str) -> Action:
    merged = [i for i, e in latest(edits, Field.MERGE).items() if e.change.value["into"] == node_id]
    return Action("Unmerge", tuple(setting(i, Field.MERGE, into=None) for i in merged))


def _new_id() -> str:
    return f"added-{uuid4().hex[:10]}"


def _part_id(part: Source) -> str:
    """Two people who split at one place make the same node."""
    return f"added-{content_id(f'{part.comment} {part.start}')}"
