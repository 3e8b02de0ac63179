"""The whole tree in a corner of its view. A click or a drag goes there."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QTransform

from mootmap.app.theme import translucent
from mootmap.app.tree.drawing import Drawing
from mootmap.app.tree.shapes import draw_box, pen

WIDTH, MAX_HEIGHT, PADDING = 108, 220, 6


class Minimap:
    """Its two scales differ, since a long thread is a thin strip."""

    def __init__(self, drawing: Drawing, screen: QSize) -> None:
        self._drawing, self._image = drawing, QImage()
        self._bounds = bounds = QRectF(*drawing.layout.bounds)
        height = min(
            MAX_HEIGHT, screen.height() * 0.4, max(40, WIDTH * bounds.height() / bounds.width())
        )
        self.box = QRectF(
            screen.width() - WIDTH - 16, screen.height() - int(height) - 16, WIDTH, int(height)
        )
        scale = QTransform.fromScale(WIDTH / bounds.width(), self.box.height() / bounds.height())
        self._shrink = scale.translate(0, -bounds.top())

    def is_needed(self, area: QRectF) -> bool:
        return not area.contains(self._bounds)

    def to_tree(self, point: QPointF) -> QPointF:
        return self._shrink.inverted()[0].map(point - self.box.topLeft())

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, ratio = self._drawing.theme, painter.device().devicePixelRatioF()
        if self._image.isNull():
            sharp = self._shrink * QTransform.fromScale(ratio, ratio)
            self._image = self._drawing.dots((self.box.size() * ratio).toSize(), sharp)
        draw_box(
            painter,
            self.box.adjusted(-PADDING, -PADDING, PADDING, PADDING),
            theme.card,
            pen(theme.border),
        )
        painter.drawImage(self.box, self._image)
        seen = self._shrink.mapRect(area).translated(self.box.topLeft()) & self.box
        draw_box(
            painter,
            seen.adjusted(-2, -2, 2, 2),
            translucent(theme.accent, 0.15),
            pen(theme.accent, 1.5),
            2,
        )
