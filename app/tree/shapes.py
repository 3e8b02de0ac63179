"""Small drawing parts that the tree and its legend share."""

from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPen,
    QTextLayout,
    QTextOption,
)

from mootmap.app.theme import Theme
from mootmap.app.wording import RELATIONS
from mootmap.core.graph import Relation
from mootmap.core.text import printable, shorten

_DASHES = {Relation.SUPPORTS: Qt.PenStyle.SolidLine, Relation.ATTACKS: Qt.PenStyle.DashLine}


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    result = QFont(QGuiApplication.font())
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(
        QFont.HintingPreference.PreferNoHinting
    )  # Same widths at every zoom.
    return result


def pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap)


def edge_pen(theme: Theme, relation: Relation | None, width: float = 1.6) -> QPen:
    return pen(
        theme.of_relation(relation),
        width,
        _DASHES.get(relation or Relation.NONE, Qt.PenStyle.DotLine),
    )


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


@lru_cache(maxsize=8192)
def wrapped(text: str, width: float, lines: int, pixels: int, bold: bool = False) -> list[str]:
    """At most `lines` lines, the last cut short if need be."""
    text = printable(shorten(text, 120 * lines + 200))
    layout, option = QTextLayout(text, font(pixels, bold)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units = text.encode("utf-16-le")  # Qt's offsets count these, not code points.
    result: list[str] = []
    layout.beginLayout()
    while len(result) < lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        end = None if len(result) == lines - 1 else start + 2 * line.textLength()
        result.append(units[start:end].decode("utf-16-le", "ignore").rstrip())
    layout.endLayout()
    metrics = QFontMetricsF(font(pixels, bold))
    return result[:-1] + [
        metrics.elidedText(last, Qt.TextElideMode.ElideRight, width) for last in result[-1:]
    ]


def draw_text(
    painter: QPainter,
    at: QPointF,
    text: str,
    colour: str,
    pixels: int,
    *,
    width: float = 2000,
    lines: int = 1,
    bold: bool = False,
) -> None:
    """`at` is the left end of the first baseline."""
    painter.setFont(font(pixels, bold))
    painter.setPen(QColor(colour))
    for place, line in enumerate(wrapped(text, width, lines, pixels, bold)):
        painter.drawText(at + QPointF(0, place * pixels * 1.22), line)


def draw_box(
    painter: QPainter,
    box: QRectF,
    fill: str | QColor | None,
    outline: QPen | None = None,
    radius: float = 8,
) -> None:
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def draw_marker(painter: QPainter, theme: Theme, at: QPointF, relation: Relation | None) -> None:
    """A plus in a circle supports, a minus in a diamond attacks, a hollow square is set aside."""
    if relation not in _DASHES:
        if relation:
            draw_box(
                painter,
                QRectF(at.x() - 5, at.y() - 5, 10, 10),
                theme.canvas,
                pen(theme.muted, 1.4),
                1,
            )
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.of_relation(relation)))
    strokes = [QLineF(-4, 0, 4, 0)]
    if relation is Relation.SUPPORTS:
        painter.drawEllipse(at, 8, 8)
        strokes.append(QLineF(0, -4, 0, 4))
    else:
        painter.drawPolygon([at + QPointF(x, y) for x, y in ((-10, 0), (0, -10), (10, 0), (0, 10))])
    painter.setPen(pen(theme.card, 1.8))
    painter.drawLines([stroke.translated(at) for stroke in strokes])


def draw_legend(painter: QPainter, theme: Theme, at: QPointF) -> None:
    entries = [(relation, RELATIONS[relation]) for relation in Relation]
    quotation = "“…” the commenter’s own words"
    width = sum(62 + text_width(title, 11) for _, title in entries) + text_width(quotation, 11) + 24
    draw_box(painter, QRectF(at.x(), at.y(), width, 28), theme.card, pen(theme.border), 14)
    cursor = at + QPointF(12, 14)
    for relation, title in entries:
        painter.setPen(edge_pen(theme, relation))
        painter.drawLine(cursor, cursor + QPointF(28, 0))
        draw_marker(painter, theme, cursor + QPointF(30, 0), relation)
        draw_text(painter, cursor + QPointF(46, 4), title, theme.muted, 11)
        cursor += QPointF(62 + text_width(title, 11), 0)
    draw_text(painter, cursor + QPointF(0, 4), quotation, theme.muted, 11)
