"""A list of nodes, a line each, for the outline and wherever one is to be chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from mootmap.app import wording
from mootmap.app.tree.cards import Cards
from mootmap.app.tree.shapes import draw_box, draw_marker, draw_text, text_width
from mootmap.app.workspace import Workspace
from mootmap.core.thread import TOPIC

Index = QModelIndex | QPersistentModelIndex
ROW_HEIGHT, INDENT, DEEPEST = 28, 16, 12


@dataclass(frozen=True, slots=True)
class Row:
    node: str
    depth: int = 0
    lead: str = ""
    """A key to press, or a mark that the branch is open or folded."""


class _Rows(QAbstractListModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = workspace.view
        self.rows: Sequence[Row] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        view, row = self.view, self.rows[index.row()]
        if not (node := view.shown.nodes.get(row.node)):
            return f"The topic: {view.shown.topic}"
        about = (
            wording.byline(view, node.id),
            wording.link(view, node.link),
            view.standings[node.id],
            wording.state(view, node),
            wording.quality(view, node.id),
            "folded" * (row.lead == "▸"),
        )
        return f"{', '.join(filter(None, about))}: {wording.line(view, node.id)}"


class NodeList(QTableView):
    """A table of one column, since Qt's list lays out every row on each change."""

    def __init__(self, workspace: Workspace, name: str, shows_links: bool = False) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.workspace, self.shows_links = workspace, shows_links
        self._rows = _Rows(workspace)
        self.setModel(self._rows)
        self.setItemDelegate(_Line(self))
        self.setAccessibleName(name)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows.rows

    @property
    def cards(self) -> Cards:
        return Cards(self._rows.view, self.workspace.theme)

    @property
    def current(self) -> str | None:
        index = self.currentIndex()
        return self.rows[index.row()].node if index.isValid() else None

    def show_rows(self, rows: Sequence[Row]) -> None:
        top = self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.view, self._rows.rows = self.workspace.view, rows
        self._rows.endResetModel()
        self.verticalScrollBar().setValue(top)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""


def indent(row: Row) -> int:
    return 8 + INDENT * min(row.depth, DEEPEST)


class _Line(QStyledItemDelegate):
    def __init__(self, owner: NodeList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        owner, box = self._owner, QRectF(option.rect).adjusted(2, 1, -2, -1)
        cards, row, workspace = owner.cards, owner.rows[index.row()], owner.workspace
        view, theme, baseline = cards.view, cards.theme, box.center().y() + 4.5
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, box, theme.selection, radius=6)
        elif row.node in (workspace.found or {}).get(view.thread.id, ()):
            draw_box(painter, box, theme.highlight, radius=6)
        left, right = box.left() + indent(row), box.right() - 8
        if row.depth > DEEPEST:
            draw_text(painter, QPointF(left - 62, baseline), f"level {row.depth}", theme.muted, 10)
        draw_text(painter, QPointF(left, baseline), row.lead, theme.accent, 13, bold=True)
        left += 18
        node = view.shown.nodes.get(row.node)
        if node:
            if owner.shows_links:
                draw_marker(painter, theme, QPointF(left + 8, box.center().y()), node.link.relation)
                left += 24
            left = (
                cards.draw_pill(painter, QPointF(left, box.center().y() - 8), node.id).right() + 8
            )
            state = wording.state(view, node) * owner.shows_links
            byline = wording.byline(view, node.id)
            quality = wording.quality(view, node.id) * owner.shows_links
            for text, colour in (
                (quality, theme.accent),
                (byline, theme.muted),
                (state, cards.state_colour(node)),
            ):
                width = min(text_width(text, 11) + 1, box.width() / 5)
                right -= width + 10 * bool(text)
                draw_text(painter, QPointF(right + 10, baseline), text, colour, 11, width=width)
        strength = view.strengths.get(row.node) if workspace.sizes_by_quality else None
        is_faint = node and (node.id in view.shown.set_aside or not node.summary)
        draw_text(
            painter,
            QPointF(left, baseline),
            wording.line(view, row.node),
            theme.muted if is_faint else theme.text,
            13 if strength is None else 10 + round(6 * strength),
            width=max(1, right - left),
            bold=row.node == TOPIC,
        )
