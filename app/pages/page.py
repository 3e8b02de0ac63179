"""What every view shares: it follows the workspace, but works only while it is on show."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from mootmap.app.workspace import Workspace


class Page(QWidget):
    shows_nodes = True
    """The selected node's commands apply here."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.workspace, self._is_stale = workspace, True
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.thread_changed.connect(self.invalidate)
        workspace.graph_changed.connect(self.invalidate)
        workspace.display_changed.connect(self.invalidate)
        workspace.selection_changed.connect(self._selection_changed)

    def refresh(self) -> None:
        """Show the workspace as it is now."""

    def follow_selection(self) -> None:
        """Show the workspace's selection."""

    def node_at(self, position: QPoint) -> str | None:
        return None

    def invalidate(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def _selection_changed(self) -> None:
        if self.isVisible():
            self.follow_selection()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()
        self.follow_selection()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if node_id := self.node_at(event.pos()):
            if node_id not in self.workspace.selection:
                self.workspace.select(node_id)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions([action for action in self.actions() if action.isEnabled()])
            menu.popup(event.globalPos())
