"""Shorthand for building panels. Labels made here never take their text for markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from mootmap.core.text import one_line

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A tuple gives an item's stretch, a number is a gap, and None is a spring."""


def styled(widget: Widget, style: str) -> Widget:
    """`style` is an object name in resources/style.qss."""
    widget.setObjectName(style)
    return widget


def named(widget: Widget, name: str) -> Widget:
    """With a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    result = styled(QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), style)
    result.setText(text)
    return result


class ElidedLabel(QLabel):
    """One line that never widens its panel."""

    def __init__(self, text: str = "", style: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(one_line(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, line)


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    result = styled(QPushButton(text), style)
    result.clicked.connect(lambda: on_click())
    return result


def keyed(text: str, key: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    """A button that is worked by its key, and so never takes the focus."""
    result = button(f"{text} ({key.replace('Return', 'Enter')})", on_click, style)
    shortcut = QShortcut(QKeySequence(key), result)  # A button's own drops quick presses.
    shortcut.setAutoRepeat(False)
    shortcut.activated.connect(result.click)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return result


def two_columns(name: str, second: int) -> QTreeWidget:
    """The first column takes what the second's width leaves."""
    tree = named(QTreeWidget(columnCount=2), name)
    tree.setHeaderHidden(True)
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    tree.header().resizeSection(1, second)
    return tree


def card(*items: Item, spacing: int = 4) -> QFrame:
    frame = styled(QFrame(), "card")
    frame.setLayout(column(*items, margin=11, spacing=spacing))
    return frame


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def holding(layout: QLayout, style: str = "") -> QWidget:
    widget = styled(QWidget(), style)
    widget.setLayout(layout)
    return widget


def _filled(box: Box, items: tuple[Item, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, int):
            box.addSpacing(content)
        elif isinstance(content, QLayout):
            box.addLayout(content, stretch)
        else:
            box.addWidget(content, stretch)
    return box
