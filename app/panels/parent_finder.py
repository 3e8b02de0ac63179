"""Finds any comment as a parent, by its number or its words."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from mootmap.app.panels.node_list import NodeList, Row
from mootmap.app.workspace import Workspace
from mootmap.core.review import find_parents


class SteeringBox(QLineEdit):
    """Up and down move in a list while the typing goes on."""

    escaped = Signal()

    def __init__(self, name: str, hint: str, steered: QObject) -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(name)
        self._steered = steered

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self._steered, event)
            event.accept()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returnPressed.emit()
        else:
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
            super().keyPressEvent(event)


class ParentFinder(SteeringBox):
    def __init__(self, workspace: Workspace, results: NodeList, node_id: str = "") -> None:
        """For the given node, or else whichever is selected."""
        super().__init__("Find a parent", "Find any other parent by number or words", results)
        self._workspace, self._results, self._node_id = workspace, results, node_id
        self.textEdited.connect(self.show_results)

    def show_results(self) -> None:
        workspace = self._workspace
        if node := workspace.graph.nodes.get(self._node_id) or workspace.node:
            found = find_parents(workspace.view, node.id, self.text())
            self._results.show_rows([Row(i) for i in found])
            self._results.selectRow(0)
