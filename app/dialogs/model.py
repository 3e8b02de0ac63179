"""Which model to parse with."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.settings import Settings
from mootmap.app.widgets import button, label, named, row
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog

ENGINES = {
    "": "Staged: any size of thread (recommended)",
    "llama.cpp": "End-to-end, as in the paper: short threads",
    "transformers": "End-to-end through transformers: for a GPU",
}


class ModelDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, key: str) -> None:
        super().__init__(parent)
        missing, model, server = (
            catalog.Models.chosen().downloads(),
            settings.get("model"),
            settings.get("server"),
        )
        self.default = QRadioButton(
            "Download the default model" if missing else "The default model"
        )
        self.own = QRadioButton("My own GGUF file or model folder")
        self.remote = QRadioButton("An OpenAI-compatible server, to which the comments are sent")
        (self.remote if server else self.own if model else self.default).setChecked(True)
        self.path = named(QLineEdit("" if server else model), "Model path")
        self.url = named(QLineEdit(server, placeholderText="http://host:8000"), "Server address")
        self.name = named(
            QLineEdit(model if server else "", placeholderText="Model, if it has several"),
            "Model on the server",
        )
        self.key = named(
            QLineEdit(key, placeholderText="Key (not saved)", echoMode=QLineEdit.EchoMode.Password),
            "Key",
        )
        self.engine = named(QComboBox(), "Engine")
        for name, title in ENGINES.items():
            self.engine.addItem(title, name)
        self.engine.setCurrentIndex(
            0 if server else max(0, self.engine.findData(settings.get("engine")))
        )
        self.engine.setDisabled(bool(server))
        self.remote.toggled.connect(self.engine.setDisabled)
        self.path.textChanged.connect(lambda: self.own.setChecked(True))
        self.url.textChanged.connect(lambda: self.remote.setChecked(True))
        self.problem = label(style="gold", wrap=True)
        browse = row(
            24,
            self.path,
            button("File…", self._browse_file),
            button("Folder…", self._browse_folder),
        )
        self._lay_out(
            "Choose a model",
            "Continue",
            self.default,
            row(24, label(_describe(missing), "muted", wrap=True)),
            4,
            self.own,
            browse,
            4,
            self.remote,
            row(24, (self.url, 3), (self.name, 3), (self.key, 3)),
            4,
            row(label("Engine"), (self.engine, 1)),
            self.problem,
        )

    def choices(self) -> dict[str, str]:
        """As settings. The model is a path, a name on the server, or "" for the default."""
        if self.remote.isChecked():
            from mootmap.core.engines.server import address

            return {
                "model": self.name.text().strip(),
                "engine": "server",
                "server": address(self.url.text()),
            }
        path = self.path.text().strip() if self.own.isChecked() else ""
        if self.own.isChecked() and not path:
            raise MootmapError("Choose a file or a folder.")
        catalog.Models.chosen(model := path and str(Path(path).expanduser().absolute()))
        return {"model": model, "engine": self.engine.currentData(), "server": ""}

    def accept(self) -> None:
        try:
            self.choices()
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
        "After that, parsing needs no network, and your comments never leave this computer. "
        "With no network here, choose Model › Install a model pack instead."
    )
