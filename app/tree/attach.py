"""The gesture of dragging a card to a new parent."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from mootmap.app.tree.drawing import Drawing
from mootmap.app.tree.shapes import draw_box, draw_marker, draw_text, pen
from mootmap.app.wording import RELATIONS
from mootmap.core.graph import Link, Relation


class AttachDrag:
    """The card under the pointer splits in two, so one drop chooses the parent and the relation."""

    def __init__(self, node_ids: list[str]) -> None:
        self.node_ids = node_ids

    def link_at(self, drawing: Drawing, point: QPointF) -> Link | None:
        target = drawing.layout.at(point.x(), point.y())
        if not target or not {target, *drawing.graph.ancestors(target)}.isdisjoint(self.node_ids):
            return None
        is_upper = point.y() < drawing.card(target).center().y()
        return Link(target, Relation.SUPPORTS if is_upper else Relation.ATTACKS)

    def draw(self, painter: QPainter, drawing: Drawing, point: QPointF) -> None:
        theme, link = drawing.theme, self.link_at(drawing, point)
        for start in map(drawing.card, drawing.layout.corners.keys() & self.node_ids):
            painter.setPen(pen(theme.accent, 2, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(start.left(), start.center().y()), point)
        if not link:
            return
        card = drawing.card(link.parent)
        draw_box(painter, card, theme.card)
        for place, relation in enumerate((Relation.SUPPORTS, Relation.ATTACKS)):
            half = QRectF(
                card.left(), card.top() + place * card.height() / 2, card.width(), card.height() / 2
            )
            colour, is_chosen = theme.of_relation(relation), relation is link.relation
            draw_box(
                painter,
                half.adjusted(2, 2, -2, -2),
                colour if is_chosen else None,
                pen(colour, 1.5),
            )
            middle = QPointF(half.left() + 24, half.center().y())
            draw_marker(painter, theme, middle, relation)
            draw_text(
                painter,
                middle + QPointF(18, 5),
                f"{RELATIONS[relation]} this",
                theme.card if is_chosen else colour,
                14,
                bold=True,
            )
