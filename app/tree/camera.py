"""Which part of a tree is in view."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QTransform

MAX_ZOOM = 2.5
MARGIN = 36


@dataclass
class Camera:
    zoom: float = 1.0
    origin: QPointF = field(default_factory=QPointF)
    """Where the tree's (0, 0) is on the screen."""

    def to_tree(self, point: QPointF) -> QPointF:
        return (point - self.origin) / self.zoom

    def to_screen(self, box: QRectF) -> QRectF:
        return QRectF(box.topLeft() * self.zoom + self.origin, box.size() * self.zoom)

    def transform(self, pixel_ratio: float = 1) -> QTransform:
        zoom, origin = self.zoom * pixel_ratio, self.origin * pixel_ratio
        return QTransform(zoom, 0, 0, zoom, origin.x(), origin.y())

    def area(self, screen: QSize) -> QRectF:
        return QRectF(self.to_tree(QPointF()), screen.toSizeF() / self.zoom)

    def zoom_to(self, zoom: float, about: QPointF) -> None:
        fixed = self.to_tree(about)
        self.zoom = min(zoom, MAX_ZOOM)
        self.origin = about - fixed * self.zoom

    def fit(self, bounds: QRectF, screen: QSize) -> None:
        self.zoom = fitting_zoom(bounds, screen)
        self.origin = (
            QPointF(screen.width(), screen.height() - MARGIN / 2) / 2 - bounds.center() * self.zoom
        )

    def reveal(self, box: QRectF, screen: QSize) -> None:
        """Move as little as brings the box clear of the legend and minimap; if far, centre it."""
        whole = QRectF(QPointF(), screen.toSizeF())
        if not whole.adjusted(-100, -100, 100, 100).intersects(self.to_screen(box)):
            self.origin += whole.center() - self.to_screen(box).center()
        shown = self.to_screen(box).adjusted(-MARGIN, -MARGIN, 4 * MARGIN, 1.4 * MARGIN)
        self.origin += QPointF(
            max(-shown.left(), min(0, screen.width() - shown.right())),
            max(-shown.top(), min(0, screen.height() - shown.bottom())),
        )

    def keep_in_sight(self, bounds: QRectF, screen: QSize) -> None:
        shown, least = self.to_screen(bounds), 2 * MARGIN
        self.origin += QPointF(
            max(least - shown.right(), min(0, screen.width() - least - shown.left())),
            max(least - shown.bottom(), min(0, screen.height() - least - shown.top())),
        )


def fitting_zoom(bounds: QRectF, screen: QSize) -> float:
    width, height = max(screen.width() - 2 * MARGIN, 50), max(screen.height() - 2.5 * MARGIN, 50)
    return min(1.0, width / bounds.width(), height / bounds.height())
