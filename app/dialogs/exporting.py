"""Questions about what goes out."""

from enum import StrEnum, auto

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import label
from mootmap.app.writing import WRITERS


class Scope(StrEnum):
    THREAD = auto()
    BRANCH = auto()
    PROJECT = auto()


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, threads: int, branch: str = "") -> None:
        """`branch` names the comment whose branch is on offer."""
        super().__init__(parent)
        self.format, self.scope = QComboBox(maxVisibleItems=len(WRITERS)), QComboBox()
        for name, writer in WRITERS.items():
            self.format.addItem(f"{writer.title} ({writer.suffix})", name)
        self.scope.addItem("This thread", Scope.THREAD)
        if branch:
            self.scope.addItem(f"The branch at {branch}, with the path to it", Scope.BRANCH)
        if threads > 1:
            self.scope.addItem(f"All {threads:,} threads", Scope.PROJECT)
        self.keep = QCheckBox("Keep the set-aside comments and their replies")
        self.pseudonymise = QCheckBox("Replace people’s names with pseudonyms, also in the texts")
        self._purpose = label(style="note")
        form = QFormLayout()
        form.addRow("Format", self.format)
        form.addRow("", self._purpose)
        form.addRow("Scope", self.scope)
        self._lay_out("Export", "Export…", form, self.keep, self.pseudonymise)
        self.format.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        self._purpose.setText(WRITERS[self.format.currentData()].purpose)
