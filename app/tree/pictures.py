"""Trees as SVG and PNG, one below another, drawn as in the window's light theme."""

from math import ceil

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from mootmap.app import wording
from mootmap.app.theme import LIGHT
from mootmap.app.tree.drawing import Drawing
from mootmap.app.tree.layout import Layout
from mootmap.app.tree.shapes import draw_legend, draw_text, use_preferred_font
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError

MARGIN, CAPTION, LEGEND, MIN_WIDTH = 32, 34, 28, 640
MAX_SIDE, MAX_PIXELS = 32_000, 100_000_000
MIN_SCALE, SCALE = 0.7, 2.0
"""Text in a PNG is legible from the first, and sharp on high-DPI screens at the second."""


def svg(discussions: list[Discussion]) -> bytes:
    drawings, size = _arrange(discussions)
    file, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(file)
    generator.setTitle("Argument summary graph")
    generator.setDescription("Drawn by Mootmap")
    generator.setSize(size)
    generator.setResolution(96)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    with QPainter(generator) as painter:
        _draw(painter, drawings, size)
    return bytes(file.data().data())


def png(discussions: list[Discussion]) -> bytes:
    drawings, size = _arrange(discussions)
    scale = min(
        SCALE,
        MAX_SIDE / max(size.width(), size.height()),
        (MAX_PIXELS / size.width() / size.height()) ** 0.5,
    )
    if scale < MIN_SCALE:
        raise MootmapError("too large to be legible as a PNG; write SVG, or one thread at a time")
    image, file = QImage(size * scale, QImage.Format.Format_RGB32), QBuffer()
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _draw(painter, drawings, size)
    image.save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())


def _arrange(discussions: list[Discussion]) -> tuple[list[Drawing], QSize]:
    if not QApplication.instance():
        QApplication(["mootmap", "-platform", "offscreen"])  # For its fonts; PySide keeps it alive.
        use_preferred_font()
    drawings = [Drawing(d, Layout(d.shown), LIGHT) for d in discussions]
    width = max(MIN_WIDTH, *(d.layout.bounds[2] for d in drawings))
    height = sum(CAPTION + d.layout.bounds[3] + MARGIN for d in drawings) + LEGEND
    return drawings, QSize(ceil(width + 2 * MARGIN), ceil(height + 2 * MARGIN))


def _draw(painter: QPainter, drawings: list[Drawing], size: QSize) -> None:
    painter.fillRect(-1, -1, size.width() + 2, size.height() + 2, QColor(LIGHT.panel))
    painter.translate(MARGIN, MARGIN)
    for drawing in drawings:
        caption = f"{wording.tally(drawing.view)} · {wording.provenance(drawing.graph)}"
        draw_text(painter, QPointF(0, 12), caption, LIGHT.muted, 12)
        bounds = QRectF(*drawing.layout.bounds)
        painter.translate(0, CAPTION - bounds.top())
        drawing.draw(painter, bounds)
        painter.translate(0, bounds.bottom() + MARGIN)
    draw_legend(painter, LIGHT, QPointF(0, 0))
