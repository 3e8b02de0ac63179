"""Summaries, the topic, and what people note on nodes."""

from collections.abc import Iterable

from mootmap.core.corrections.changes import node_in, setting, summary_change
from mootmap.core.edits import Action, Field, Verb
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC


def confirm_summary(graph: Graph, node_id: str) -> Action:
    node = node_in(graph, node_id)
    if node.summary is None:
        raise MootmapError("This comment has no summary to confirm yet.")
    settled = node.summary_review and not node.conflicts
    return Action("Confirm summary", () if settled else (summary_change(node, Verb.CONFIRM),))


def set_summary(graph: Graph, node_id: str, text: str) -> Action:
    change = setting(node_id, Field.SUMMARY, text=one_line(text), quoted=False)
    unchanged = one_line(text) == one_line(node_in(graph, node_id).summary or "")
    return Action("Edit summary", () if unchanged else (change,))


def set_topic(graph: Graph, text: str) -> Action:
    if not text.strip():
        raise MootmapError("The topic cannot be empty.")
    change = setting(TOPIC, Field.TOPIC, text=one_line(text))
    return Action("Edit topic", () if one_line(text) == one_line(graph.topic) else (change,))


def set_note(graph: Graph, node_id: str, text: str) -> Action:
    change = setting(node_id, Field.NOTE, text=one_line(text), was=node_in(graph, node_id).note)
    return Action("Edit note", () if one_line(text) == node_in(graph, node_id).note else (change,))


def set_flag(graph: Graph, node_ids: Iterable[str], on: bool) -> Action:
    changed = (i for i in node_ids if node_in(graph, i).flagged != on)
    return Action("Flag" if on else "Unflag", tuple(setting(i, Field.FLAG, on=on) for i in changed))


def set_pin(graph: Graph, node_ids: Iterable[str], on: bool) -> Action:
    changed = (i for i in node_ids if node_in(graph, i).pinned != on)
    return Action("Pin" if on else "Unpin", tuple(setting(i, Field.PIN, on=on) for i in changed))


def set_group(graph: Graph, node_ids: Iterable[str], name: str) -> Action:
    """Renames, merges and splits groups alike. An empty name restores the automatic one."""
    changed = (i for i in node_ids if node_in(graph, i).group != one_line(name))
    return Action("Regroup", tuple(setting(i, Field.GROUP, text=one_line(name)) for i in changed))
