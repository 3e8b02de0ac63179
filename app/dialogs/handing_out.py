"""Who gets a packet, and on what terms."""

import re

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSpinBox, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import label, named, row
from mootmap.core.errors import MootmapError
from mootmap.core.store.project import Project
from mootmap.core.teams.handing_out import Terms, plan, team
from mootmap.core.text import counted, shorten


class HandOutDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self._project, earlier = project, team(project)
        given = {i for ids in earlier.values() for i in ids}
        self._new = [i for i in project.threads if i not in given]
        self.names = named(
            QPlainTextEdit(tabChangesFocus=True, placeholderText="A name on each line"), "People"
        )
        self.names.setPlainText("\n".join(earlier))
        self.overlap = named(QSpinBox(maximum=100, value=20, singleStep=10, suffix="%"), "Overlap")
        self.raters = named(QSpinBox(minimum=2, maximum=50), "People for each shared thread")
        self.blind = QCheckBox("Lock blind mode on: the packets hold no predictions")
        self.checks = QCheckBox("Put attention checks among the ratings")
        self.only_new = QCheckBox("Only threads that have not been handed out")
        self.only_new.setChecked(bool(given and self._new))
        self.outcome = label(style="muted", wrap=True)
        self._lay_out(
            "Hand out packets",
            "Choose a folder…",
            label("Each person gets a file of their own, works in it, and sends it back.", "muted"),
            (self.names, 1),
            row(
                self.overlap, label("of the threads go to"), self.raters, label("people each"), None
            ),
            self.blind,
            self.checks,
            self.only_new,
            self.outcome,
        )
        self.only_new.setVisible(self.only_new.isChecked())
        for changed in (
            self.names.textChanged,
            self.overlap.valueChanged,
            self.raters.valueChanged,
            self.only_new.toggled,
        ):
            changed.connect(self._preview)
        self._preview()

    @property
    def people(self) -> list[str]:
        return re.split(r"[\n;]", self.names.toPlainText())

    @property
    def terms(self) -> Terms:
        return Terms(
            self.overlap.value() / 100,
            self.raters.value(),
            self.blind.isChecked(),
            self.checks.isChecked(),
        )

    @property
    def threads(self) -> list[str]:
        return self._new if self.only_new.isChecked() else []

    def _preview(self) -> None:
        try:
            shares, problem = plan(self._project, self.people, self.terms, self.threads), ""
        except MootmapError as error:
            shares, problem = {}, str(error)
        sizes = (
            f"{name}: {counted(len(ids), 'thread')}, "
            + counted(sum(len(self._project.threads[i].comments) for i in ids), "comment")
            for name, ids in shares.items()
        )
        self.outcome.setText(
            shorten(problem[:1].upper() + problem[1:] or " · ".join(sizes), 600) + "."
        )
        self.ok.setEnabled(not problem)
