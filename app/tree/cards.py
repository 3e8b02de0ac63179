"""Draws one node's card."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from mootmap.app import wording
from mootmap.app.theme import Theme, translucent
from mootmap.app.tree.layout import CARD_WIDTH
from mootmap.app.tree.shapes import draw_box, draw_text, pen, text_width, wrapped
from mootmap.core.discussion import Discussion
from mootmap.core.graph import ONE_BY_ONE, Link, Node, Review
from mootmap.core.thread import TOPIC

KNOB = 9
_PADDING = 13


@dataclass(frozen=True)
class Cards:
    view: Discussion
    theme: Theme

    def draw(
        self, painter: QPainter, card: QRectF, node_id: str, gold: Link | None, is_match: bool
    ) -> None:
        theme, body = self.theme, wording.line(self.view, node_id)
        if node_id == TOPIC:
            draw_box(painter, card, theme.topic)
            draw_text(painter, card.topLeft() + QPointF(_PADDING, 19), "TOPIC", theme.on_topic, 10)
            _draw_body(painter, card, body, theme.on_topic, bold=True)
            return
        node = self.view.shown.nodes[node_id]
        colour = theme.of_standing(self.view.standings[node_id])
        outline = pen(theme.gold, 1.8, Qt.PenStyle.DashLine) if gold else _outline(node, colour)
        draw_box(painter, card, theme.highlight if is_match else theme.card, outline)
        if node.link_review is Review.CORRECTED:
            draw_box(painter, card, translucent(colour, 0.1))
        if gold:
            label = f"Gold: {wording.link(self.view, gold)}"
            draw_text(
                painter, card.topLeft() + QPointF(_PADDING, -6), label, theme.gold, 11, bold=True
            )
        self._draw_heading(painter, card, node)
        _draw_body(painter, card, body, theme.text if node.summary else theme.muted)

    def _draw_heading(self, painter: QPainter, card: QRectF, node: Node) -> None:
        theme = self.theme
        pill = self.draw_pill(painter, card.topLeft() + QPointF(_PADDING - 3, 7), node.id)
        state, baseline = wording.state(self.view, node), pill.bottom() - 4.3
        right = card.right() - _PADDING + 3 - text_width(state, 10)
        if state:
            draw_text(painter, QPointF(right, baseline), state, self.state_colour(node), 10)
        at, byline = QPointF(pill.right() + 6, baseline), wording.byline(self.view, node.id)
        draw_text(painter, at, byline, theme.muted, 10, width=max(1, right - at.x() - 4))

    def draw_pill(self, painter: QPainter, corner: QPointF, node_id: str) -> QRectF:
        standing = self.view.standings[node_id]
        colour = self.theme.of_standing(standing)
        pill = QRectF(corner.x(), corner.y(), text_width(standing, 10, True) + 14, 16)
        draw_box(painter, pill, translucent(colour, 0.15))
        draw_text(painter, pill.bottomLeft() + QPointF(7, -4.3), standing, colour, 10, bold=True)
        return pill

    def state_colour(self, node: Node) -> str:
        if node.flagged or node.conflicts:
            return self.theme.attacks
        return self.theme.supports if node.link_review in ONE_BY_ONE else self.theme.muted

    def draw_knob(self, painter: QPainter, card: QRectF, node_id: str, is_open: bool) -> None:
        theme, centre = self.theme, QPointF(card.right(), card.center().y())
        if is_open:
            box = QRectF(centre.x() - 7, centre.y() - 7, 14, 14)
            draw_box(painter, box, theme.card, pen(theme.border), 7)
            painter.setPen(pen(theme.muted, 1.3))
            painter.drawPolyline(
                [centre + QPointF(x, y) for x, y in ((1.3, -3), (-1.7, 0), (1.3, 3))]
            )
        else:
            hidden = f"{self.view.shown.branch_sizes[node_id]:,} ›"
            box = QRectF(
                centre.x() - KNOB, centre.y() - KNOB, text_width(hidden, 11, True) + 14, 2 * KNOB
            )
            draw_box(painter, box, theme.accent, radius=KNOB)
            draw_text(
                painter, box.bottomLeft() + QPointF(7, -5), hidden, theme.on_accent, 11, bold=True
            )


def _outline(node: Node, colour: str) -> QPen:
    """Thin for the model's work, and firm for a person's."""
    style = Qt.PenStyle.DotLine if node.sources == () else Qt.PenStyle.SolidLine
    if node.link_review in ONE_BY_ONE:
        return pen(colour, 2.2, style)
    return pen(translucent(colour, 0.55), 1.2, style)


@lru_cache(maxsize=8192)
def _type_for(text: str, bold: bool) -> tuple[int, int, int]:
    """The largest that fits: its size, its lines and its first baseline."""
    for pixels in (14, 13):
        if len(wrapped(text, CARD_WIDTH - 2 * _PADDING, 4, pixels, bold)) <= 3:
            return pixels, 3, 41
    return 11, 4, 37


def _draw_body(painter: QPainter, card: QRectF, text: str, colour: str, bold: bool = False) -> None:
    pixels, lines, baseline = _type_for(text, bold)
    at, width = card.topLeft() + QPointF(_PADDING, baseline), CARD_WIDTH - 2 * _PADDING
    draw_text(painter, at, text, colour, pixels, width=width, lines=lines, bold=bold)
