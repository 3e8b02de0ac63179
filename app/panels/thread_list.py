"""The project's threads, with their status, and the search box."""

from PySide6.QtCore import (
    QPointF,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mootmap.app.panels.node_list import Index
from mootmap.app.tree.shapes import draw_box, draw_text
from mootmap.app.widgets import column, label, named
from mootmap.app.workspace import Workspace
from mootmap.core.store.project import Project
from mootmap.core.text import counted

ID, STATUS = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole


def status(project: Project, thread_id: str) -> str:
    graph = project.graph(thread_id)
    total = len(graph.nodes)
    reviewed = sum(bool(node.link_review) for node in graph.nodes.values())
    if project.is_blind:
        stage = f"{reviewed:,} labelled"
    elif not project.prediction(thread_id):
        stage = "partly parsed" if project.unfinished_prediction(thread_id) else "not parsed"
    elif not graph.is_complete:
        stage = f"{100 * sum(node.is_complete for node in graph.nodes.values()) // total}% parsed"
    else:
        stage = (
            "all reviewed"
            if reviewed == total
            else f"{reviewed:,} reviewed"
            if reviewed
            else "parsed"
        )
    return " · ".join(
        [
            counted(len(project.threads[thread_id].comments), "comment"),
            stage,
            *["gold"] * (thread_id in project.gold),
        ]
    )


class _Row(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 46)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box = self._workspace.theme, QRectF(option.rect).adjusted(0, 1, 0, -1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, box, theme.selection, radius=6)
        width = box.width() - 16
        draw_text(
            painter, box.topLeft() + QPointF(8, 19), index.data(), theme.text, 13, width=width
        )
        draw_text(
            painter,
            box.topLeft() + QPointF(8, 35),
            index.data(STATUS),
            theme.muted,
            11,
            width=width,
        )


class ThreadList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._items: dict[str, QListWidgetItem] = {}
        self._heading = label(style="heading")
        self.search = named(
            QLineEdit(placeholderText="Search", clearButtonEnabled=True),
            "Search",
        )
        self.list = named(QListWidget(), "Threads")
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_Row(workspace, self))
        self.setLayout(column(self.search, self._heading, self.list, margin=10))
        self._typing = QTimer(self, interval=150, singleShot=True)
        self._typing.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self._next_match)
        self.list.currentItemChanged.connect(lambda item: workspace.show_thread(item.data(ID)))
        workspace.project_changed.connect(self._refresh)
        workspace.thread_changed.connect(self._mark_current)
        workspace.display_changed.connect(self._filter)
        self._refresh(list(workspace.project.threads))
        self._mark_current()

    def _refresh(self, thread_ids: list[str]) -> None:
        project, known = self._workspace.project, len(self._items)
        for i in thread_ids:
            if i not in self._items:
                self._items[i] = QListWidgetItem(self.list)
                self._items[i].setData(ID, i)
            self._items[i].setText(project.graph(i).topic)
            self._items[i].setData(STATUS, status(project, i))
        if len(self._items) != known:
            self._filter()

    def _mark_current(self) -> None:
        with QSignalBlocker(self.list):
            self.list.setCurrentItem(self._items[self._workspace.thread.id])

    def _search(self) -> None:
        self._typing.stop()
        self._workspace.search(self.search.text())

    def _next_match(self) -> None:
        self._search()
        self._workspace.next_match()

    def _filter(self) -> None:
        found = self._workspace.found
        with QSignalBlocker(self.list):
            for i, item in self._items.items():
                item.setHidden(found is not None and i not in found)
        if found is None:
            self._heading.setText(counted(len(self._items), "thread").upper())
        else:
            comments = counted(sum(map(len, found.values())), "comment")
            self._heading.setText(f"Found {comments} in {counted(len(found), 'thread')}".upper())
