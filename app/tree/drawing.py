"""Draws a laid-out graph, on the screen and into pictures alike."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from mootmap.app.theme import Theme, translucent
from mootmap.app.tree.cards import Cards
from mootmap.app.tree.layout import CARD_HEIGHT, CARD_WIDTH, COLUMN, Layout
from mootmap.app.tree.shapes import draw_box, draw_marker, edge_pen, pen
from mootmap.core.discussion import Discussion, Standing
from mootmap.core.graph import Graph, Link, Node, Relation

TEXT_ZOOM = 0.4
"""Below this, cards are plain blocks, drawn many at a time."""
DOT_ZOOM = 0.06
"""Below this, they are a few pixels each: see `dots`."""


SMALLEST = 0.6
"""The size of the weakest card, where they are sized by quality."""


@dataclass
class Drawing:
    view: Discussion
    layout: Layout
    theme: Theme
    gold_links: Mapping[str, Link] = field(default_factory=dict)
    """For the nodes that differ from gold."""
    matches: Container[str] = ()
    passing: Container[str] | None = None
    """The nodes that a filter lets through."""
    has_knobs: bool = False
    is_sized: bool = False
    selection: Sequence[str] = ()
    dimmed: Container[str] = ()

    @property
    def graph(self) -> Graph:
        return self.view.shown

    def card(self, node_id: str) -> QRectF:
        (x, y), scale = self.layout.corners[node_id], self._scale(node_id)
        return QRectF(x, y + CARD_HEIGHT * (1 - scale) / 2, CARD_WIDTH * scale, CARD_HEIGHT * scale)

    def _scale(self, node_id: str) -> float:
        return (
            SMALLEST + (1 - SMALLEST) * self.view.strengths.get(node_id, 1) if self.is_sized else 1
        )

    def draw(self, painter: QPainter, area: QRectF, zoom: float = 1) -> None:
        """Only what touches `area` is drawn."""
        sides = area.left() - 62, area.top() - 20, area.right() + COLUMN, area.bottom() + 20
        # The next card out of sight on either side has an edge that may cross the area.
        nearby = list(self.layout.within(*sides, beyond=1))
        if zoom < TEXT_ZOOM:
            self._draw_blocks(painter, nearby)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._draw_trunks(painter, nearby, area)
        reach = area.adjusted(-50, -20, 50, 20)
        shown = [i for i in nearby if reach.intersects(self.card(i))]
        for node_id in shown:
            if node_id != self.layout.root:
                self._draw_branch(painter, self.graph.nodes[node_id])
        self._draw_gold_edge(painter)
        cards = Cards(self.view, self.theme)
        for i in shown:
            is_aside = i in self.graph.set_aside and i not in self.selection
            painter.setOpacity(
                0.25 if self._is_filtered(i) else 0.55 if is_aside or i in self.dimmed else 1
            )
            card, scale = self.card(i), self._scale(i)
            painter.save()
            painter.translate(card.topLeft())
            painter.scale(scale, scale)
            whole = QRectF(0, 0, CARD_WIDTH, CARD_HEIGHT)
            cards.draw(painter, whole, i, self.gold_links.get(i), i in self.matches)
            painter.restore()
            if self.has_knobs and self.graph.children[i]:
                cards.draw_knob(painter, card, i, bool(self.layout.children[i]))
        painter.setOpacity(1)

    def draw_selection(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        margin, colour = (
            max(3.5, 2.5 / zoom),
            self.theme.accent if zoom >= TEXT_ZOOM else self.theme.text,
        )
        for node_id in self.layout.corners.keys() & self.selection:
            if area.intersects(card := self.card(node_id)):
                ring = card.adjusted(-margin, -margin, margin, margin)
                draw_box(painter, ring, None, pen(colour, max(2.2, 1.6 / zoom)), 11)

    def dots(self, size: QSize, transform: QTransform) -> QImage:
        """Every card at once, at a scale that makes each a few pixels."""
        scale = np.array([transform.m11(), transform.m22()])
        width, height = np.maximum(1, scale * (CARD_WIDTH, CARD_HEIGHT)).astype(int)
        x, y = (self.layout.positions * scale + (transform.dx(), transform.dy())).astype(int).T
        seen = (x > -width) & (x < size.width()) & (y > -height) & (y < size.height())
        pixels = np.zeros((size.height() + 2 * height, size.width() + 2 * width), np.uint32)
        rows, columns = y[seen, None, None] + height, x[seen, None, None] + width
        pixels[rows + np.arange(height)[:, None], columns + np.arange(width)] = self._colours[
            seen, None, None
        ]
        padded = QImage(
            pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32_Premultiplied
        )
        return padded.copy(int(width), int(height), size.width(), size.height())

    @cached_property
    def _colours(self) -> NDArray[np.uint32]:
        numbers = {name: QColor(name).rgba() for name in set(self._names.values())}
        return np.array([numbers[name] for name in self._names.values()], np.uint32)

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each card's colour as a block."""
        theme, standings = self.theme, self.view.standings
        colours = {standing: theme.of_standing(standing) for standing in (None, *Standing)}
        names = {i: colours[standings.get(i)] for i in self.layout.corners}
        names |= {i: theme.gold for i in self.gold_links if i in names}
        if self.passing is not None:
            names |= {i: theme.border for i in names if self._is_filtered(i)}
        return names

    def _is_filtered(self, node_id: str) -> bool:
        return (
            self.passing is not None and node_id in self.graph.nodes and node_id not in self.passing
        )

    def _fork(self, parent: str) -> QPointF:
        """Where the edges of a parent's replies meet."""
        x, y = self.layout.corners[parent]
        return QPointF(x + CARD_WIDTH + 22, y + CARD_HEIGHT / 2)

    def _stub(self, parent: str) -> QLineF:
        fork = self._fork(parent)
        return QLineF(fork.x(), fork.y(), self.card(parent).right(), fork.y())

    def _parents_of(self, ids: list[str]) -> set[str]:
        return {self.graph.nodes[i].link.parent for i in ids if i != self.layout.root}

    def _trunk(self, parent: str, inset: float = 0) -> QLineF:
        children, x = self.layout.children[parent], self._fork(parent).x()
        top, bottom = (
            self.layout.corners[i][1] + CARD_HEIGHT / 2 for i in (children[0], children[-1])
        )
        inset = inset if len(children) > 1 else 0
        return QLineF(x, top + inset, x, bottom - inset)

    def _draw_trunks(self, painter: QPainter, nearby: list[str], area: QRectF) -> None:
        painter.setPen(pen(translucent(self.theme.muted, 0.6), 1.6))
        for parent in self._parents_of(nearby):
            fork, trunk = self._fork(parent), self._trunk(parent, inset=10)
            top, bottom = max(trunk.y1(), area.top()), min(trunk.y2(), area.bottom())
            if top < bottom:
                painter.drawLine(QLineF(fork.x(), top, fork.x(), bottom))
            painter.drawLine(self._stub(parent))

    def _draw_branch(self, painter: QPainter, node: Node) -> None:
        fork, card = self._fork(node.link.parent), self.card(node.id)
        end = QPointF(card.left(), card.center().y())
        bend = max(-10, min(10, fork.y() - end.y()))
        path = QPainterPath(QPointF(fork.x(), end.y() + bend))
        path.quadTo(QPointF(fork.x(), end.y()), QPointF(fork.x() + 10, end.y()))
        path.lineTo(end)
        relation = (
            None
            if node.id in self.view.texts.blank and not node.link_review
            else node.link.relation
        )
        painter.strokePath(
            path, edge_pen(self.theme, relation, 3 if node.id in self.selection else 1.6)
        )
        draw_marker(painter, self.theme, end - QPointF(13, 0), relation)

    def _draw_gold_edge(self, painter: QPainter) -> None:
        selected = self.selection[-1] if self.selection else ""
        gold = self.gold_links.get(selected)
        if gold and {gold.parent, selected} <= self.layout.corners.keys():
            start, end = (
                self.card(selected).topLeft() + QPointF(0, 18),
                self.card(gold.parent).topRight() + QPointF(0, 18),
            )
            path = QPainterPath(start)
            path.cubicTo(start - QPointF(60, 0), end + QPointF(60, 0), end)
            painter.strokePath(path, pen(self.theme.gold, 2, Qt.PenStyle.DashDotLine))

    def _draw_blocks(self, painter: QPainter, nearby: list[str]) -> None:
        blocks, branches = defaultdict(list), defaultdict(list)
        for node_id in nearby:
            x, y = self.layout.corners[node_id]
            blocks[self._names[node_id]].append(self.card(node_id))
            if node_id != self.layout.root:
                middle = y + CARD_HEIGHT / 2
                branches[self.graph.nodes[node_id].link.relation].append(
                    QLineF(x - 44, middle, x, middle)
                )
        parents = self._parents_of(nearby)
        painter.setPen(pen(self.theme.muted, 0))

        painter.drawLines([*map(self._trunk, parents), *map(self._stub, parents)])
        for relation, lines in branches.items():
            painter.setPen(edge_pen(self.theme, relation or Relation.NONE, 0))
            painter.drawLines(lines)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, boxes in blocks.items():
            painter.setBrush(QColor(colour))
            painter.drawRects(boxes)
