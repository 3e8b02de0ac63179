"""The page for one open project: it places the panels and joins them up."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from mootmap.app import wording
from mootmap.app.panels.inspector import Inspector
from mootmap.app.panels.scores import ScoresPanel
from mootmap.app.panels.thread_list import ThreadList
from mootmap.app.parse_runner import ParseRunner
from mootmap.app.theme import Theme
from mootmap.app.tree.view import TreeView
from mootmap.app.widgets import ElidedLabel, column, holding, label, row
from mootmap.app.workspace import Workspace
from mootmap.core.store.project import Project


class Workbench(QWidget):
    def __init__(self, project: Project, theme: Theme) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(project, theme, self)
        self.runner = ParseRunner(workspace)
        self.threads, self.scores = ThreadList(workspace), ScoresPanel(workspace)
        self.tree, self.inspector = TreeView(workspace), Inspector(workspace)
        self._topic, self.tally, self._provenance = (
            ElidedLabel(style="title"),
            ElidedLabel(style="muted"),
            label(style="muted"),
        )
        header = holding(
            row(
                4,
                (column(self._topic, row((self.tally, 1), self._provenance), spacing=2), 1),
                4,
                margin=9,
            ),
            "header",
        )
        side = _split(Qt.Orientation.Vertical, (self.threads, 400), (self.scores, 380), growing=0)
        main = _split(
            Qt.Orientation.Vertical,
            (holding(column(header, (self.tree, 1), spacing=0)), 600),
            (self.inspector, 176),
            growing=0,
        )
        self.setLayout(row(_split(Qt.Orientation.Horizontal, (side, 290), (main, 1100), growing=1)))

        self.tree.edit_requested.connect(self.inspector.edit_text)
        self.inspector.editor.done.connect(self.tree.setFocus)
        settled = QTimer(self, interval=200, singleShot=True)
        settled.timeout.connect(self._focus_parse)
        self.tree.looked_elsewhere.connect(settled.start)
        self.runner.model_ready.connect(self._focus_parse)
        workspace.thread_changed.connect(self._show_header)
        workspace.graph_changed.connect(self._show_header)
        self._show_header()

    def shut(self) -> None:
        self.workspace.leaving.emit()
        self.runner.cancel()
        self.scores.stop()
        self.workspace.project.close()

    def _focus_parse(self) -> None:
        if self.runner.is_running:
            self.runner.focus(self.workspace.thread.id, self.tree.in_view())

    def _show_header(self) -> None:
        thread, graph = self.workspace.thread, self.workspace.graph
        self._topic.setText(graph.topic)
        self.tally.setText(wording.tally(thread, graph))
        self._provenance.setText(wording.provenance(graph))


def _split(orientation: Qt.Orientation, *panels: tuple[QWidget, int], growing: int) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    for panel, _ in panels:
        splitter.addWidget(panel)
    splitter.setStretchFactor(growing, 1)
    splitter.setSizes([size for _, size in panels])
    return splitter
