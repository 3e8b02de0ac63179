"""The project at a glance."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QGridLayout

from mootmap.app.background import Background
from mootmap.app.pages.page import Page
from mootmap.app.widgets import card, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.dashboard import Dashboard, dashboard, snapshots
from mootmap.core.graph import Review
from mootmap.core.metrics import TITLES
from mootmap.core.text import counted

if TYPE_CHECKING:
    pass

HEADINGS = (
    "Scores by thread",
    "Scores by model version",
    "Relations: the model against the truth",
    "Review progress",
)


class DashboardPage(Page):
    shows_nodes = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Dashboard")
        self.background = Background(self)
        self.figures: Dashboard | None = None
        self.measure = named(QComboBox(), "Metric")
        for key, title in TITLES.items():
            self.measure.addItem(title, key)
        self.notes = [label(style="note", wrap=True) for _ in HEADINGS]
        self.measure.currentIndexChanged.connect(self._show)
        self.background.done.connect(self._receive)
        workspace.project_changed.connect(self.invalidate)

    def refresh(self) -> None:
        if not self.layout():
            self._build()
        self.background.run(partial(dashboard, snapshots(self.workspace.project)))

    def _build(self) -> None:
        from mootmap.app.pages.charts import Bars, Matrix  # pyqtgraph is slow to import.

        self.by_thread: Bars = Bars(HEADINGS[0])
        self.by_version: Bars = Bars(HEADINGS[1])
        self.confusion: Matrix = Matrix(HEADINGS[2])
        self.progress: Bars = Bars(HEADINGS[3])
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 12, 12, 12)
        grid.setSpacing(12)
        for place, chart in enumerate(
            (self.by_thread, self.by_version, self.confusion, self.progress)
        ):
            top = row(label(HEADINGS[place], "title"), None, *[self.measure] * (place == 0))
            grid.addWidget(card(top, (chart, 1), self.notes[place]), *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
            grid.setRowStretch(place // 2, 1)

    def _receive(self, figures: Dashboard) -> None:
        self.figures = figures
        self._show()

    def _show(self) -> None:
        if not (figures := self.figures):
            return
        project, theme, key = (
            self.workspace.project,
            self.workspace.theme,
            self.measure.currentData(),
        )
        digits, limit = (1, None) if key == "edit_distance" else (2, 1)
        self.by_thread.show_bars(
            [
                (project.graph(i).topic, [getattr(s, key) for s in pair])
                for i, pair in figures.by_thread.items()
            ],
            {"Model": theme.muted, "Corrected": theme.accent},
            theme,
            limit,
            digits,
        )
        versions = [(name, [getattr(scores, key)]) for name, scores in figures.by_version.items()]
        self.by_version.show_bars(
            versions, {self.measure.currentText(): theme.accent}, theme, limit, digits
        )
        self.confusion.show_counts(figures.confusion, theme)
        kinds = {
            Review.CONFIRMED: theme.supports,
            Review.CORRECTED: theme.accent,
            Review.BULK: theme.muted,
            None: theme.border,
        }
        self.progress.show_bars(
            [
                (project.graph(i).topic, [counts[kind] for kind in kinds])
                for i, counts in figures.progress.items()
            ],
            {str(kind or "left").capitalize(): colour for kind, colour in kinds.items()},
            theme,
            stacked=True,
        )
        left = sum(counts[None] for counts in figures.progress.values())
        total = sum(counts.total() for counts in figures.progress.values())
        caveats = dict.fromkeys(
            c for t in project.scorable() for c in t.prediction.caveats + t.gold.caveats
        )
        texts = (
            " ".join(caveats)
            if figures.by_thread
            else "Scores need a parsed thread with a gold graph, imported or signed off.",
            (
                f"Means over the {counted(figures.shared_threads, 'gold thread')} that every "
                f"version parsed."
            ),
            "The truth is the gold graph, or else the links reviewed singly. "
            f"Left out: {counted(figures.wrong_parents, 'link')} with the wrong parent.",
            f"{left:,} of {counted(total, 'link')} left.",
        )
        for note, text in zip(self.notes, texts, strict=True):
            note.setText(text)
