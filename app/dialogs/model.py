"""Which model to parse with."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import (
    QFileDialog,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import button, label, named, row
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog


class ModelDialog(Dialog):
    """`choice` ends as the path of the user's own model, or "" for the default."""

    def __init__(self, parent: QWidget, choice: str) -> None:
        super().__init__(parent)
        missing = catalog.Models.chosen().downloads()
        self.default = QRadioButton(
            "Download the default model" if missing else "The default model"
        )
        self.own = QRadioButton("My own GGUF file or model folder")
        (self.own if choice else self.default).setChecked(True)
        self.path = named(QLineEdit(choice), "Model path")
        self.path.textChanged.connect(lambda: self.own.setChecked(True))
        self.problem = label(style="gold", wrap=True)
        details = label(_describe(missing), "muted", wrap=True)
        browse = row(
            self.path, button("File…", self._browse_file), button("Folder…", self._browse_folder)
        )
        self._lay_out(
            "Choose a model",
            "Continue",
            self.default,
            row(24, details),
            4,
            self.own,
            row(24, browse),
            self.problem,
        )

    @property
    def choice(self) -> str:
        return (
            str(Path(self.path.text().strip()).expanduser().absolute())
            if self.own.isChecked()
            else ""
        )

    def accept(self) -> None:
        try:
            if self.own.isChecked() and not self.path.text().strip():
                raise MootmapError("Choose a file or a folder.")
            catalog.Models.chosen(self.choice)
        except MootmapError as error:
            self.problem.setText(str(error))
        else:
            super().accept()

    def _browse_file(self) -> None:
        self.path.setText(
            QFileDialog.getOpenFileName(self, "Choose a model", "", "GGUF models (*.gguf)")[0]
            or self.path.text()
        )

    def _browse_folder(self) -> None:
        self.path.setText(
            QFileDialog.getExistingDirectory(self, "Choose a model folder") or self.path.text()
        )


def _describe(missing: Sequence[catalog.HubModel]) -> str:
    if not missing:
        return "It is on this computer, and needs no network."
    size = sum(model.megabytes or 0 for model in missing) / 1000
    names = ", ".join(model.name for model in missing)
    return (
        f"{size:.1f} GB from Hugging Face, once: {names}. You can cancel and resume. "
        "After that, parsing needs no network, and your comments never leave this computer."
    )
