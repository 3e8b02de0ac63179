"""Each person's progress, and how far people agree."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QProgressBar,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import ElidedLabel, Item, card, column, holding, label, named, row
from mootmap.core.edits import Mode
from mootmap.core.store.project import Project
from mootmap.core.teams import report
from mootmap.core.teams.agreement import Agreement
from mootmap.core.teams.decisions import Decisions

MOST_LABELS = 5


class AgreementDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self._decisions = Decisions.of(project)
        self.kind = named(QComboBox(), "Agreement on")
        self.kind.addItems(list(report.TITLES.values()))
        self._figures = holding(row())
        people = [_progress(person) for person in report.people(project, self._decisions)]
        self._content = column(
            card(
                label("Progress, as of the last merge", "title"),
                *people or [label("Nobody has a packet, or has reviewed anything.", "muted")],
                spacing=8,
            ),
            row(label("Agreement on", "title"), self.kind, None),
            self._figures,
            None,
            spacing=12,
        )
        scroll = named(QScrollArea(widgetResizable=True), "Progress and agreement")
        scroll.setWidget(holding(self._content))
        self._lay_out("Progress and agreement", "Close", (scroll, 1), cancel="")
        self.resize(1040, 660)
        self.kind.currentIndexChanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        old = self._figures
        self._figures = holding(row(*((self._work(mode), 1) for mode in report.MODES), spacing=12))
        self._content.replaceWidget(old, self._figures)
        old.setParent(None)

    def _work(self, mode: Mode) -> QWidget:
        kind = list(report.TITLES)[self.kind.currentIndex()]
        agreement = Agreement(self._decisions.votes(kind, (mode,)))
        figures: list[Item] = [
            column(label(figure, "strong", wrap=True), label(meaning, "note", wrap=True), spacing=0)
            for figure, meaning in report.sentences(agreement, kind, mode)
        ]
        if agreement.shared_items:
            about = (
                "How often two people gave these two labels to one item. The diagonal is agreement."
                + " Rarer labels are left out." * (len(agreement.votes.labels) > MOST_LABELS)
            )
            figures += [_confusion(agreement), label(about, "note", wrap=True)]
        return card(label(report.MODES[mode], "title"), *figures, None, spacing=8)


def _progress(person: report.Person) -> Item:
    bar = QProgressBar(maximum=max(1, person.comments), value=person.links, textVisible=False)
    return row(
        (ElidedLabel(person.name, "strong"), 1),
        (named(bar, f"Progress of {person.name}"), 2),
        (label(person.progress, "muted", wrap=True), 4),
    )


def _confusion(agreement: Agreement) -> QTableWidget:
    labels, pairs = agreement.votes.labels[:MOST_LABELS], agreement.confusion
    table = named(QTableWidget(len(labels), len(labels)), "Confusion matrix")
    table.setHorizontalHeaderLabels(labels)
    table.setVerticalHeaderLabels(labels)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.horizontalHeader().setSectionResizeMode(table.horizontalHeader().ResizeMode.Stretch)
    for down in range(len(labels)):
        for across in range(down, len(labels)):
            table.setItem(down, across, cell := QTableWidgetItem(f"{pairs[down, across]:,}"))
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    table.setFixedHeight(table.verticalHeader().length() + 30)
    return table
