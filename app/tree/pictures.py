"""Trees as SVG, PNG and PDF, drawn as in the window's light theme."""

from math import ceil

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from mootmap.app.theme import LIGHT, use_preferred_font
from mootmap.app.tree.drawing import Drawing
from mootmap.app.tree.shapes import draw_legend, draw_text
from mootmap.app.tree.sheets import (
    CAPTION,
    GAP,
    PAGE,
    Part,
    Sheet,
    arrange,
    on_one_sheet,
    parts_of,
)
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.text import shorten

TITLE = "Argument summary graph"
MARGIN, LEGEND, LEGEND_WIDTH = 32, 28, 640
MAX_WHOLE = 10_000
"""A tree that is wider or higher than this is cut into parts."""
MAX_SIDE, MAX_PIXELS = 16_000, 85_000_000
"""What viewers and image libraries open without complaint."""
MIN_SCALE, SCALE = 0.7, 2.0
"""Text in a PNG is legible from the first, and sharp on high-DPI screens at the second."""
MAX_CARDS = 3_000
"""More never fit a PNG."""


def svg(discussions: list[Discussion]) -> bytes:
    _start_qt()
    sheet = _sheet(discussions)
    size, file, generator = _size(sheet), QBuffer(), QSvgGenerator()
    generator.setOutputDevice(file)
    generator.setTitle(TITLE)
    generator.setDescription("Drawn by Mootmap")
    generator.setSize(size * min(1, _largest_scale(size)))
    generator.setResolution(96)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    with QPainter(generator) as painter:
        _draw(painter, sheet, size)
    return bytes(file.data().data())


def png(discussions: list[Discussion]) -> bytes:
    """Where not every card can be legible, the largest branches are drawn, and it says so."""
    _start_qt()
    sizes = [len(d.shown.nodes) for d in discussions]
    limit = min(max(sizes), MAX_CARDS)
    while (scale := _largest_scale(_size(sheet := _sheet(discussions, limit)))) < MIN_SCALE:
        if not limit:
            raise MootmapError("too many threads for one PNG; write PDF, or one thread at a time")
        limit = int(limit * min(0.9, (scale / MIN_SCALE) ** 2))
    drawn = sum(min(size, limit) for size in sizes)
    remark = (
        f"Only {drawn:,} of {sum(sizes):,} points fit: those with most replies. A PDF holds all."
    )
    size, scale = _size(sheet), min(scale, SCALE)
    image, file = QImage(size * scale, QImage.Format.Format_RGB32), QBuffer()
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _draw(painter, sheet, size, remark * (drawn < sum(sizes)))
    image.save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())


def pdf(discussions: list[Discussion]) -> bytes:
    """Each thread starts a page, and all cards are of one size."""
    _start_qt()
    pages = [
        (d.shown.topic, sheet)
        for d in discussions
        for sheet in arrange(parts_of(d, d.shown, *PAGE), *PAGE)
    ]
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setTitle(TITLE)
    writer.setCreator("Mootmap")
    paper = QPageSize(QPageSize.PageSizeId.A3)
    writer.setPageLayout(QPageLayout(paper, QPageLayout.Orientation.Landscape, QMarginsF()))
    scale = writer.width() / _size(Sheet([], *PAGE)).width()
    size = QSize(writer.width(), writer.height()) / scale
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        for place, (topic, sheet) in enumerate(pages, 1):
            if place > 1:
                writer.newPage()
            _draw(painter, sheet, size, f"Page {place} of {len(pages):,} · {shorten(topic, 140)}")
    return bytes(file.data().data())


def _start_qt() -> None:
    if not QApplication.instance():
        QApplication(["mootmap", "-platform", "offscreen"])  # For its fonts; PySide keeps it alive.
        use_preferred_font()


def _sheet(discussions: list[Discussion], limit: int | None = None) -> Sheet:
    """With at most `limit` nodes of each thread."""
    parts = []
    for view in discussions:
        graph, sizes = view.shown, view.shown.branch_sizes
        largest = set(sorted(graph.nodes, key=lambda i: -sizes[i])[:limit])
        parts += parts_of(view, graph.limited_to(largest), MAX_WHOLE, MAX_WHOLE)
    return on_one_sheet(parts)


def _size(sheet: Sheet) -> QSize:
    width, height = max(LEGEND_WIDTH, sheet.width), LEGEND + GAP + sheet.height
    return QSize(ceil(width + 2 * MARGIN), ceil(height + 2 * MARGIN))


def _largest_scale(size: QSize) -> float:
    width, height = size.width(), size.height()
    return float(min(MAX_SIDE / max(width, height), (MAX_PIXELS / width / height) ** 0.5))


def _draw(painter: QPainter, sheet: Sheet, size: QSize, remark: str = "") -> None:
    painter.fillRect(-1, -1, size.width() + 2, size.height() + 2, QColor(LIGHT.panel))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_legend(painter, LIGHT, QPointF(MARGIN, MARGIN))
    draw_text(painter, QPointF(MARGIN + LEGEND_WIDTH, MARGIN + 19), remark, LIGHT.text, 14)
    for x, y, part in sheet.parts:
        painter.save()
        painter.translate(MARGIN + x, MARGIN + LEGEND + GAP + y)
        _draw_part(painter, part)
        painter.restore()


def _draw_part(painter: QPainter, part: Part) -> None:
    drawing, bounds = Drawing(part.view, part.layout, LIGHT), QRectF(*part.layout.bounds)
    draw_text(painter, QPointF(0, 0), part.caption, LIGHT.muted, 12, width=part.width, lines=2)
    painter.translate(0, CAPTION - 10 - bounds.top())
    drawing.draw(painter, bounds)
    for node_id, pointer in part.pointers.items():
        card = drawing.card(node_id)
        at = QPointF(card.right() + 8, card.center().y() + 4)
        draw_text(painter, at, pointer, LIGHT.accent, 12, bold=True)
