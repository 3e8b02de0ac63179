"""Questions about what goes out."""

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.writing import WRITERS


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, threads: int) -> None:
        super().__init__(parent)
        self.format, self.scope = QComboBox(), QComboBox()
        for name, writer in WRITERS.items():
            self.format.addItem(f"{writer.title} ({writer.suffix})", name)
        self.scope.addItems(["This thread", f"All {threads:,} threads"][:threads])
        self.keep = QCheckBox("Keep the set-aside comments and their replies")
        form = QFormLayout()
        form.addRow("Format", self.format)
        form.addRow("Threads", self.scope)
        self._lay_out("Export", "Export…", form, self.keep)
