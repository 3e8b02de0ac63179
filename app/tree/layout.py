"""A tidy tree, growing from left to right: branches pack closely, and parents sit midway."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mootmap.core.graph import Graph
from mootmap.core.thread import TOPIC

CARD_WIDTH, CARD_HEIGHT = 268, 84
COLUMN, ROW = CARD_WIDTH + 62, CARD_HEIGHT + 18
MAX_DROP = 2.5
"""Rows from a first reply down to its parent, so that a long thread is read from its start."""


@dataclass
class _Outline:
    """A branch's highest and lowest row at each depth, deepest first, less `shift`."""

    tops: list[float]
    bottoms: list[float]
    shift: float = 0.0


class Layout:
    def __init__(
        self,
        graph: Graph,
        collapsed: Container[str] = (),
        root: str = TOPIC,
        replies: Mapping[str, list[str]] | None = None,
    ) -> None:
        """`replies` gives the children in another order than the graph's."""
        self.replies = replies or graph.children
        self.root, order = root, [root]
        self.children: dict[str, list[str]] = {}
        for node_id in order:
            self.children[node_id] = [] if node_id in collapsed else self.replies[node_id]
            order += self.children[node_id]
        offsets = _offsets_from_parents(order, self.children)
        self.corners: dict[str, tuple[float, float]] = {root: (0, 0.0)}
        """The top left of each card that is not folded away."""
        self._columns: list[list[str]] = []
        for node_id in order:
            x, y = self.corners[node_id]
            if int(x) // COLUMN == len(self._columns):
                self._columns.append([])
            self._columns[-1].append(node_id)
            for child in self.children[node_id]:
                self.corners[child] = x + COLUMN, y + offsets[child] * ROW
        self._tops = [[self.corners[i][1] for i in column] for column in self._columns]

    @cached_property
    def positions(self) -> NDArray[np.float64]:
        """The corners as rows, in their order."""
        return np.fromiter(chain.from_iterable(self.corners.values()), float).reshape(-1, 2)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        top, bottom = min(tops[0] for tops in self._tops), max(tops[-1] for tops in self._tops)
        return 0, top, (len(self._columns) - 1) * COLUMN + CARD_WIDTH, bottom + CARD_HEIGHT - top

    def within(
        self, left: float, top: float, right: float, bottom: float, beyond: int = 0
    ) -> Iterator[str]:
        """The cards that touch a rectangle, and `beyond` more above and below it in each column."""
        first = max(0, -int((CARD_WIDTH - left) // COLUMN))
        for column in range(first, min(len(self._columns), int(right // COLUMN) + 1)):
            tops = self._tops[column]
            start = max(0, bisect_left(tops, top - CARD_HEIGHT) - beyond)
            yield from self._columns[column][start : bisect_right(tops, bottom) + beyond]

    def at(self, x: float, y: float) -> str | None:
        return next(self.within(x, y, x, y), None)

    def neighbour(self, node_id: str, step: int) -> str:
        """The card above or below, in the same column."""
        x, y = self.corners[node_id]
        column = int(x) // COLUMN
        place = bisect_left(self._tops[column], y) + step
        return self._columns[column][place] if 0 <= place < len(self._tops[column]) else node_id


def _offsets_from_parents(order: list[str], children: dict[str, list[str]]) -> dict[str, float]:
    """In rows. Joining two outlines costs the depth of the shallower, so the whole is linear."""
    outlines: dict[str, _Outline] = {}
    offsets: dict[str, float] = {}
    for node_id in reversed(order):
        joined, rows = _Outline([], []), []
        for child in children[node_id]:
            below = outlines.pop(child)
            shared = range(-min(len(joined.tops), len(below.tops)), 0)
            row = max(
                (
                    joined.bottoms[d] + joined.shift + 1 - below.tops[d] - below.shift
                    for d in shared
                ),
                default=0.0,
            )
            rows.append(row)
            below.shift += row
            if len(below.tops) > len(joined.tops):
                for d in shared:
                    below.tops[d] = joined.tops[d] + joined.shift - below.shift
                joined = below
            else:
                for d in shared:
                    joined.bottoms[d] = below.bottoms[d] + below.shift - joined.shift
        middle = min(rows[-1] / 2, MAX_DROP) if rows else 0.0
        offsets.update(zip(children[node_id], (row - middle for row in rows), strict=True))
        joined.shift -= middle
        joined.tops.append(-joined.shift)
        joined.bottoms.append(-joined.shift)
        outlines[node_id] = joined
    return offsets
