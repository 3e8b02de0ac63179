"""The command palette, the sheet of keys, and the project's labelling guidance."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QGridLayout,
    QPlainTextEdit,
    QScrollArea,
    QTreeWidgetItem,
    QWidget,
)

from mootmap import resources
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.parent_finder import SteeringBox
from mootmap.app.widgets import button, column, holding, label, named, row, two_columns
from mootmap.core.errors import MootmapError
from mootmap.core.store.project import Project
from mootmap.core.text import has_words


class Palette(Dialog):
    def __init__(self, parent: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(parent)
        self._actions = self._shown = [action for action in actions if action.isEnabled()]
        self.list = two_columns("Commands", 120)
        self.list.setRootIsDecorated(False)
        self.query = SteeringBox("Find a command", "Type part of a command’s name", self.list)
        self._lay_out("Commands", "Run", self.query, (self.list, 1))
        self.resize(560, 480)
        self.query.textChanged.connect(self._filter)
        self.query.returnPressed.connect(self.ok.click)
        self.list.itemActivated.connect(self.accept)
        self._filter("")

    @property
    def chosen(self) -> QAction:
        return self._shown[self.list.currentIndex().row()]

    def _filter(self, query: str) -> None:
        matching = (action for action in self._actions if has_words(query, action.text()))
        self._shown = sorted(
            matching, key=lambda a: not a.text().casefold().startswith(query.casefold())
        )
        self.list.clear()
        for action in self._shown:
            QTreeWidgetItem(
                self.list,
                [action.text(), action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)],
            )
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.ok.setEnabled(bool(self._shown))


class KeySheet(Dialog):
    def __init__(self, parent: QWidget, sections: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(parent)
        columns = [column(spacing=4) for _ in range(3)]
        heights = [0] * len(columns)
        for title, keys in sections.items():
            shortest = heights.index(min(heights))
            heights[shortest] += len(keys) + 2
            grid = QGridLayout()
            grid.setColumnStretch(1, 1)
            grid.setColumnMinimumWidth(0, 92)
            for line, (key, meaning) in enumerate(keys.items()):
                grid.addWidget(label(key, "strong"), line, 0)
                grid.addWidget(label(meaning, "figure"), line, 1)
            columns[shortest].addLayout(
                column(label(title.upper(), "heading"), grid, 10, spacing=4)
            )
        for each in columns:
            each.addStretch()
        sheet = named(QScrollArea(widgetResizable=True), "Keys")
        sheet.setWidget(holding(row(*columns, spacing=28)))
        self._lay_out("Keys", "Close", (sheet, 1), cancel="")
        self.resize(1100, 660)


class Guidance(Dialog):
    """It stays open beside the work."""

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self._project = project
        standard = (resources.FOLDER / "guidance.txt").read_text(encoding="utf-8")
        self.text = named(
            QPlainTextEdit(project.setting("guidance") or standard, tabChangesFocus=True),
            "Guidance",
        )
        self.problem = label(style="gold", wrap=True)
        self.restore = button("Restore the standard text", lambda: self._replace(standard))
        hint = label(
            "What you type here is saved with the project, for all who work on it.", "muted"
        )
        self._lay_out(
            "Labelling guidance",
            "Close",
            hint,
            (self.text, 1),
            self.problem,
            row(self.restore, None),
            cancel="",
        )
        self.resize(640, 640)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text.textChanged.connect(self._save)

    def _replace(self, text: str) -> None:
        self.text.selectAll()
        self.text.insertPlainText(text)  # Unlike setPlainText, this can be undone.

    def _save(self) -> None:
        try:
            self._project.change_setting("guidance", self.text.toPlainText())
            self.problem.clear()
        except MootmapError as error:
            self.problem.setText(str(error))
