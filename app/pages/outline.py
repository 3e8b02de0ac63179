"""The graph as an indented list, which the keyboard alone can work."""

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QObject,
    QPoint,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent

from mootmap.app.pages.page import Page
from mootmap.app.panels.node_list import INDENT, NodeList, Row, indent
from mootmap.app.widgets import column, label
from mootmap.app.workspace import Workspace


class Outline(Page):
    edit_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Outline")
        self.list = NodeList(workspace, "Outline", shows_links=True)
        self.list.setSelectionMode(NodeList.SelectionMode.ExtendedSelection)
        self._empty = label("Nothing here passes the filter.", "muted")
        self.setLayout(column(self._empty, self.list, margin=8))
        self.setFocusProxy(self.list)
        self._places: dict[str, int] = {}
        self._is_syncing = False
        self.list.installEventFilter(self)
        self.list.viewport().installEventFilter(self)
        self.list.selectionModel().selectionChanged.connect(self._select)
        self.list.doubleClicked.connect(self.edit_requested)
        workspace.folded.connect(self.invalidate)

    def refresh(self) -> None:
        """A filter gives a flat list of what passes."""
        replies, lens = self.workspace.replies, self.workspace.lens
        passing = lens.filter.select(self.workspace.view)
        rows, pending = [], [(lens.root, 0)]
        while pending:
            node_id, depth = pending.pop()
            children, is_folded = replies[node_id], node_id in lens.collapsed
            if passing is None:
                rows.append(Row(node_id, depth, ("▸" if is_folded else "▾") * bool(children)))
            elif node_id in passing:
                rows.append(Row(node_id))
            if children and (passing is not None or not is_folded):
                pending += [(child, depth + 1) for child in reversed(children)]
        if passing is not None and self.workspace.sorts_by_quality:
            rows = list(map(Row, self.workspace.view.strongest_first(row.node for row in rows)))
        self._places = {row.node: place for place, row in enumerate(rows)}
        self._is_syncing = True
        self.list.show_rows(rows)
        self._is_syncing = False
        self._empty.setVisible(not rows)
        self._mark_selection(scroll=False)

    def follow_selection(self) -> None:
        self._mark_selection(scroll=True)

    def _mark_selection(self, scroll: bool) -> None:
        if self._is_syncing:
            return
        model, chosen, flags = (
            self.list.model(),
            QItemSelection(),
            QItemSelectionModel.SelectionFlag,
        )
        indexes = [
            model.index(self._places[i], 0) for i in self.workspace.selection if i in self._places
        ]
        for index in indexes:
            chosen.select(index, index)
        self._is_syncing = True
        self.list.setAutoScroll(scroll)
        self.list.selectionModel().select(chosen, flags.ClearAndSelect)
        if indexes:
            self.list.selectionModel().setCurrentIndex(indexes[-1], flags.NoUpdate)
            if scroll:  # Later, since a page that is just being shown has no size yet.
                QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))
        self.list.setAutoScroll(True)
        self._is_syncing = False

    def _select(self) -> None:
        if not self._is_syncing:
            rows = self.list.rows
            chosen = {
                rows[index.row()].node: None
                for index in self.list.selectionModel().selectedIndexes()
            }
            self._is_syncing = True
            self.workspace.select_all(
                [
                    *(i for i in self.workspace.selection if i in chosen),
                    *(i for i in chosen if i not in self.workspace.selection),
                ]
            )
            self._is_syncing = False

    def node_at(self, position: QPoint) -> str | None:
        index = self.list.indexAt(self.list.viewport().mapFrom(self, position))
        return self.list.rows[index.row()].node if index.isValid() else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            return self._press(event.key())
        clicks = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick
        if isinstance(event, QMouseEvent) and event.type() in clicks and watched is not self.list:
            at = event.position().toPoint()
            index = self.list.indexAt(at)
            row = self.list.rows[index.row()] if index.isValid() else None
            if row and row.lead and -4 <= at.x() - indent(row) <= INDENT:
                self.workspace.toggle_branch(row.node)
                return True
        return False

    def _press(self, key: int) -> bool:
        workspace, place = self.workspace, self._places.get(self.workspace.selected or "")
        if place is None:
            if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.list.rows:
                workspace.select(self.list.rows[0].node)
                return True
            return False
        row, keys = self.list.rows[place], Qt.Key
        if key == keys.Key_Space or (key, row.lead) in (
            (keys.Key_Left, "▾"),
            (keys.Key_Right, "▸"),
        ):
            workspace.toggle_branch(row.node)
        elif key == keys.Key_Left and row.depth:
            workspace.select(workspace.graph.nodes[row.node].link.parent)
        elif key == keys.Key_Right and row.lead:
            workspace.select(workspace.replies[row.node][0])
        elif key in (keys.Key_Home, keys.Key_End):
            workspace.select(self.list.rows[0 if key == keys.Key_Home else -1].node)
        else:
            return False
        return True
