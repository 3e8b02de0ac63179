"""Draws a laid-out graph, on the screen and into pictures alike."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from mootmap.app import wording
from mootmap.app.theme import Theme, translucent
from mootmap.app.tree.layout import CARD_HEIGHT, CARD_WIDTH, COLUMN, Layout
from mootmap.app.tree.shapes import (
    draw_box,
    draw_marker,
    draw_text,
    edge_pen,
    pen,
    text_width,
    wrapped,
)
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.text import own_words
from mootmap.core.thread import TOPIC, Thread

TEXT_ZOOM = 0.3
"""Below this, cards are plain blocks, drawn many at a time."""
UNSURE = 0.6
KNOB = 9
_PADDING = 13


@dataclass
class Drawing:
    thread: Thread
    graph: Graph
    layout: Layout
    theme: Theme
    selected: str | None = None
    gold_links: Mapping[str, Link] = field(default_factory=dict)
    """For the nodes that differ from gold."""
    matches: Container[str] = ()
    dimmed: Container[str] = ()
    has_knobs: bool = False

    def card(self, node_id: str) -> QRectF:
        return QRectF(*self.layout.corners[node_id], CARD_WIDTH, CARD_HEIGHT)

    def draw(self, painter: QPainter, area: QRectF, zoom: float = 1) -> None:
        """Only what touches `area` is drawn."""
        sides = area.left() - COLUMN, area.top() - 20, area.right() + COLUMN, area.bottom() + 20
        # The next card out of sight on either side has an edge that may cross the area.
        nearby = list(self.layout.within(*sides, beyond=1))
        if zoom < TEXT_ZOOM:
            self._draw_blocks(painter, nearby, zoom)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._draw_trunks(painter, nearby, area)
        for node_id in nearby:
            if node_id != TOPIC:
                self._draw_branch(painter, self.graph.nodes[node_id])
        self._draw_gold_edge(painter)
        for node_id in nearby:
            faded = node_id in self.dimmed or (
                node_id in self.graph.set_aside and node_id != self.selected
            )
            painter.setOpacity(0.55 if faded else 1)
            self._draw_card(painter, node_id)
        painter.setOpacity(1)

    def _fork(self, parent: str) -> QPointF:
        """Where the edges of a parent's replies meet."""
        x, y = self.layout.corners[parent]
        return QPointF(x + CARD_WIDTH + 22, y + CARD_HEIGHT / 2)

    def _parents_of(self, ids: list[str]) -> set[str]:
        return {self.graph.nodes[i].link.parent for i in ids if i != TOPIC}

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
            painter.drawLine(fork, fork - QPointF(22, 0))

    def _draw_branch(self, painter: QPainter, node: Node) -> None:
        fork, card = self._fork(node.link.parent), self.card(node.id)
        end = QPointF(card.left(), card.center().y())
        bend = max(-10, min(10, fork.y() - end.y()))
        path = QPainterPath(QPointF(fork.x(), end.y() + bend))
        path.quadTo(QPointF(fork.x(), end.y()), QPointF(fork.x() + 10, end.y()))
        path.lineTo(end)
        relation = (
            None
            if self.thread.by_id[node.id].is_blank and not node.link_review
            else node.link.relation
        )
        painter.strokePath(path, edge_pen(self.theme, relation))
        draw_marker(painter, self.theme, end - QPointF(13, 0), relation)

    def _draw_gold_edge(self, painter: QPainter) -> None:
        gold = self.gold_links.get(self.selected or "")
        if self.selected and gold and {gold.parent, self.selected} <= self.layout.corners.keys():
            start, end = (
                self.card(self.selected).topLeft() + QPointF(0, 18),
                self.card(gold.parent).topRight() + QPointF(0, 18),
            )
            path = QPainterPath(start)
            path.cubicTo(start - QPointF(60, 0), end + QPointF(60, 0), end)
            painter.strokePath(path, pen(self.theme.gold, 2, Qt.PenStyle.DashDotLine))

    def _draw_card(self, painter: QPainter, node_id: str) -> None:
        card, theme = self.card(node_id), self.theme
        if node_id == self.selected:
            draw_box(painter, card.adjusted(-3.5, -3.5, 3.5, 3.5), None, pen(theme.accent, 2.2), 11)
        if node_id == TOPIC:
            draw_box(painter, card, theme.topic)
            draw_text(painter, card.topLeft() + QPointF(_PADDING, 19), "TOPIC", theme.on_topic, 10)
            _draw_body(painter, card, self.graph.topic, theme.on_topic, bold=True)
        else:
            self._draw_comment(painter, card, self.graph.nodes[node_id])
        if self.has_knobs and self.graph.children[node_id]:
            self._draw_knob(painter, card, node_id)

    def _draw_comment(self, painter: QPainter, card: QRectF, node: Node) -> None:
        theme, comment = self.theme, self.thread.by_id[node.id]
        colour, gold = self._colour(node.id), self.gold_links.get(node.id)
        outline = (
            pen(theme.gold, 1.8, Qt.PenStyle.DashLine)
            if gold
            else pen(translucent(colour, 0.65), 1.2)
        )
        draw_box(painter, card, theme.highlight if node.id in self.matches else theme.card, outline)
        if gold:
            label = f"Gold: {wording.link(self.thread, gold)}"
            draw_text(
                painter, card.topLeft() + QPointF(_PADDING, -6), label, theme.gold, 11, bold=True
            )
        standing = wording.standing(self.thread, self.graph, node.id)
        pill = QRectF(
            card.left() + _PADDING - 3, card.top() + 7, text_width(standing, 10, True) + 14, 16
        )
        draw_box(painter, pill, translucent(colour, 0.15))
        draw_text(painter, pill.bottomLeft() + QPointF(7, -4.3), standing, colour, 10, bold=True)
        state = _state(node)
        right = card.right() - _PADDING + 3 - text_width(state, 10)
        baseline = pill.bottom() - 4.3
        draw_text(
            painter,
            QPointF(right, baseline),
            state,
            theme.supports if node.link_review else theme.muted,
            10,
        )
        byline = wording.byline(self.thread, node.id)
        draw_text(
            painter,
            QPointF(pill.right() + 6, baseline),
            byline,
            theme.muted,
            10,
            width=right - pill.right() - 10,
        )
        body = (
            (f"“{node.summary}”" if node.quoted else node.summary)
            if node.summary
            else own_words(comment.text[:1000])
        )
        _draw_body(painter, card, body, theme.text if node.summary else theme.muted)

    def _draw_knob(self, painter: QPainter, card: QRectF, node_id: str) -> None:
        theme, centre = self.theme, QPointF(card.right(), card.center().y())
        if self.layout.children[node_id]:
            draw_box(
                painter,
                QRectF(centre.x() - 7, centre.y() - 7, 14, 14),
                theme.card,
                pen(theme.border),
                7,
            )
            painter.setPen(pen(theme.muted, 1.3))
            painter.drawPolyline(
                [centre + QPointF(x, y) for x, y in ((1.3, -3), (-1.7, 0), (1.3, 3))]
            )
        else:
            hidden = f"{self.graph.branch_sizes[node_id]:,} ›"
            box = QRectF(
                centre.x() - KNOB, centre.y() - KNOB, text_width(hidden, 11, True) + 14, 2 * KNOB
            )
            draw_box(painter, box, theme.accent, radius=KNOB)
            draw_text(
                painter, box.bottomLeft() + QPointF(7, -5), hidden, theme.on_accent, 11, bold=True
            )

    def _colour(self, node_id: str) -> str:
        if node_id == TOPIC:
            return self.theme.topic
        is_blank = self.thread.by_id[node_id].is_blank
        return self.theme.of_stance(None if is_blank else self.graph.stances.get(node_id))

    def _draw_blocks(self, painter: QPainter, nearby: list[str], zoom: float) -> None:
        blocks, branches = defaultdict(list), defaultdict(list)
        height, drawn = max(CARD_HEIGHT, 1 / zoom), set()
        for node_id in nearby:
            x, y = self.layout.corners[node_id]
            if (pixel := (int(x * zoom), int(y * zoom))) in drawn:
                continue
            drawn.add(pixel)
            colour = self.theme.gold if node_id in self.gold_links else self._colour(node_id)
            blocks[colour].append(QRectF(x, y, max(CARD_WIDTH, 1 / zoom), height))
            if node_id != TOPIC and zoom > 0.05:
                middle = y + CARD_HEIGHT / 2
                branches[self.graph.nodes[node_id].link.relation].append(
                    QLineF(x - 44, middle, x, middle)
                )
        if zoom > 0.02:
            parents = self._parents_of(nearby)
            painter.setPen(pen(self.theme.muted, 0))
            stubs = [QLineF(fork, fork - QPointF(22, 0)) for fork in map(self._fork, parents)]
            painter.drawLines([*map(self._trunk, parents), *stubs])
        for relation, lines in branches.items():
            painter.setPen(edge_pen(self.theme, relation or Relation.NONE, 0))
            painter.drawLines(lines)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, boxes in blocks.items():
            painter.setBrush(QColor(colour))
            painter.drawRects(boxes)
        if self.selected in self.layout.corners:
            margin = 3 / zoom
            draw_box(
                painter,
                self.card(self.selected).adjusted(-margin, -margin, margin, margin),
                None,
                pen(self.theme.text, 2 / zoom),
            )


def _draw_body(painter: QPainter, card: QRectF, text: str, colour: str, bold: bool = False) -> None:
    """In the largest type that fits."""
    width = CARD_WIDTH - 2 * _PADDING
    for pixels, lines, baseline in ((14, 3, 41), (13, 3, 41), (11, 4, 37)):  # noqa: B007
        if len(wrapped(text, width, lines + 1, pixels, bold)) <= lines:
            break
    draw_text(
        painter,
        card.topLeft() + QPointF(_PADDING, baseline),
        text,
        colour,
        pixels,
        width=width,
        lines=lines,
        bold=bold,
    )


def _state(node: Node) -> str:
    if node.conflicts:
        return "disputed"
    if node.link_review:
        return f"✓ {node.link_review}"
    confidences = [c for c in (node.parent_confidence, node.relation_confidence) if c is not None]
    return "unsure" if min(confidences, default=1) < UNSURE else ""
