"""Live scores against gold: the model's, and the corrected graph's over the edits."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QWidget

from mootmap.app.background import Background
from mootmap.app.widgets import button, column, holding, label, row
from mootmap.app.workspace import Workspace
from mootmap.core.metrics import TITLES
from mootmap.core.scoreboard import Curve, Scorable, Scoreboard
from mootmap.core.text import counted

if TYPE_CHECKING:
    from mootmap.app.panels.score_plot import ScorePlot


class ScoresPanel(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)  # Shown without a parent, it would flash up as a window.
        self._workspace, self._board, self.background = workspace, Scoreboard(), Background(self)
        self.curve: Curve | None = None
        self.plot: ScorePlot | None = None
        self.thread_scope, self.project_scope = (
            button(title, self._refresh, "small") for title in ("Thread", "Project")
        )
        scopes = QButtonGroup(self)
        for scope in (self.thread_scope, self.project_scope):
            scope.setCheckable(True)
            scope.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            scopes.addButton(scope)
        self.thread_scope.setChecked(True)
        self.cells: dict[str, tuple[QLabel, QLabel]] = {
            name: (label(style="figure"), label(style="strong")) for name in TITLES
        }
        self._names = {name: label(title, "figure") for name, title in TITLES.items()}
        self._figures = column(self._table(), spacing=4)
        self._results, self.note = holding(self._figures), label(style="note", wrap=True)
        top = row(
            label("SCORES", "heading"), None, self.thread_scope, self.project_scope, spacing=4
        )
        self.setLayout(column(top, (self._results, 100), self.note, None, margin=10, spacing=6))
        self._results.hide()
        self._soon = QTimer(self, interval=30, singleShot=True)  # After the edit has been painted.
        self._soon.timeout.connect(self._start)
        self.background.done.connect(self._receive)
        workspace.project_changed.connect(self._refresh)
        workspace.thread_changed.connect(self._refresh)
        workspace.display_changed.connect(self._show)
        self._refresh()

    def _table(self) -> QGridLayout:
        table = QGridLayout()
        table.setVerticalSpacing(2)
        table.setHorizontalSpacing(12)
        table.setColumnStretch(0, 1)
        for place, heading in enumerate(("Model", "Corrected"), 1):
            table.addWidget(label(heading, "note"), 0, place, Qt.AlignmentFlag.AlignRight)
        for line, (name, cells) in enumerate(self.cells.items(), 1):
            table.addWidget(self._names[name], line, 0)
            for place, cell in enumerate(cells, 1):
                table.addWidget(cell, line, place, Qt.AlignmentFlag.AlignRight)
        return table

    def _refresh(self) -> None:
        workspace = self._workspace
        self.setHidden(not workspace.project.gold or workspace.project.is_blind)
        self._soon.start()

    def _start(self) -> None:
        workspace = self._workspace
        threads = [
            t
            for t in workspace.project.scorable()
            if self.project_scope.isChecked() or t.id == workspace.thread.id
        ]
        if threads and not self.curve:
            self.note.setText("Scoring…")
        self.background.run(partial(self._score, threads))

    def _score(self, threads: list[Scorable]) -> Curve | None:
        return self._board.curve(threads) if threads else None

    def _receive(self, curve: Curve | None) -> None:
        self.curve = curve
        self._show()

    def _show(self) -> None:
        curve, workspace = self.curve, self._workspace
        self._results.setVisible(bool(curve))
        if not curve:
            has_gold = workspace.gold or self.project_scope.isChecked()
            self.note.setText(
                "Parse to score the model against the gold graph."
                if has_gold
                else "This thread has no gold graph."
            )
            return
        for name, cells in self.cells.items():
            for cell, scores in zip(cells, (curve.model, curve.corrected), strict=True):
                cell.setText(f"{getattr(scores, name):.{1 if name == 'edit_distance' else 3}f}")
        with_gold = counted(len(workspace.project.gold), "gold thread")
        scope = f"Means over {curve.threads:,} of {with_gold}."
        self.note.setText(" ".join([*[scope] * self.project_scope.isChecked(), *curve.caveats]))
        if not self.plot:
            from mootmap.app.panels.score_plot import ScorePlot  # pyqtgraph is slow to import.

            self.plot = ScorePlot()
            self._figures.addWidget(self.plot, 1)
        for name, colour in self.plot.show_curve(curve, workspace.theme).items():
            self._names[name].setStyleSheet(f"color: {colour}; font-weight: 600")
