"""Narrows a thread to the nodes that someone wants to see."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mootmap.core.discussion import Discussion, Standing
from mootmap.core.graph import Node, Review
from mootmap.core.thread import Thread

FEW_VALUES, MOST_VALUES = 20, 300
STATES: dict[str, Callable[[Node], object]] = {
    "Unreviewed": lambda node: not node.link_review,
    "Confirmed": lambda node: node.link_review is Review.CONFIRMED,
    "Corrected": lambda node: node.link_review is Review.CORRECTED,
    "In bulk": lambda node: node.link_review is Review.BULK,
    "Disputed": lambda node: node.conflicts,
    "Flagged": lambda node: node.flagged,
    "Pinned": lambda node: node.pinned,
    "With a note": lambda node: node.note,
}


QUALITIES: dict[str, Callable[[Discussion, str], bool]] = {
    "Strongest quarter": lambda view, i: view.strengths[i] >= 0.75,
    "Stronger half": lambda view, i: view.strengths[i] >= 0.5,
    "Weakest quarter": lambda view, i: view.strengths[i] <= 0.25,
    "On topic": lambda view, i: not view.assessments[i].is_off_topic,
    "Off topic": lambda view, i: view.assessments[i].is_off_topic,
}


@dataclass(frozen=True)
class Filter:
    standing: Standing | None = None
    author: str | None = None
    confidence: tuple[float, float] | None = None
    """From the first, and below the second. A link that a person decided has none."""
    state: str | None = None
    chosen: tuple[str, frozenset[str]] | None = None
    """The title and the nodes of a figure that was clicked."""
    column: tuple[str, str] | None = None
    """A heading of the source's, and the value wanted under it."""

    quality: str | None = None

    def select(self, view: Discussion) -> set[str] | None:
        """None where nothing is filtered out."""
        if self == Filter():
            return None
        return {node.id for node in view.shown.nodes.values() if self._passes(view, node)}

    def _passes(self, view: Discussion, node: Node) -> bool:
        sure = node.confidence
        return bool(
            self.standing in (None, view.standings[node.id])
            and self.author in (None, view.texts.by_id[node.id].author)
            and (
                not self.confidence
                or (sure is not None and self.confidence[0] <= sure < self.confidence[1])
            )
            and (not self.state or STATES[self.state](node))
            and (
                not self.quality
                or (node.id in view.assessments and QUALITIES[self.quality](view, node.id))
            )
            and (not self.chosen or node.id in self.chosen[1])
            and (
                not self.column
                or any(self.column in view.thread.by_id[s.comment].fields for s in node.origins)
            )
        )


def column_values(thread: Thread) -> dict[tuple[str, str], int]:
    """How many comments have each value, in the columns that sort them into groups."""
    columns: dict[str, Counter[str]] = {}
    for comment in thread.comments:
        for heading, value in comment.fields:
            columns.setdefault(heading, Counter())[value] += 1
    return {
        (heading, value): number
        for heading, values in columns.items()
        if len(values) <= max(FEW_VALUES, min(MOST_VALUES, values.total() / 2))
        for value, number in values.most_common()
    }
