"""The model versions on this computer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.dialogs.target import choose_target
from mootmap.app.settings import Settings
from mootmap.app.widgets import button, label, named, row
from mootmap.core.errors import MootmapError
from mootmap.core.models import versions
from mootmap.core.models.versions import Version


class VersionsDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self._settings = settings
        self.list = named(QListWidget(), "Model versions")
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.message = label(style="muted", wrap=True)
        self.importing, self.exporting = (
            button("Import…", lambda: self._attempt(self._import)),
            button("Export…", lambda: self._attempt(self._export)),
        )
        self._lay_out(
            "Model versions",
            "Use this version",
            (self.list, 1),
            row(self.importing, self.exporting, (self.message, 1)),
            cancel="Close",
        )
        self.resize(720, 460)
        self._fill()

    @property
    def chosen(self) -> Version:
        return self._versions[self.list.currentRow()]

    def _fill(self) -> None:
        self._versions = versions.every()[::-1]
        self.list.clear()
        for version in self._versions:
            is_default = version == versions.default(version.engine)
            self.list.addItem(f"{version.id}{' · the default' * is_default}\n{version.about}")
        self.list.setCurrentRow(0)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except MootmapError as error:
            self.message.setText(str(error))

    def _import(self) -> None:
        kinds = f"A version or a peft adapter (*.zip {versions.RECORD} {versions.PEFT_CONFIG})"
        if name := QFileDialog.getOpenFileName(self, "Import a version", "", kinds)[0]:
            versions.import_from(Path(name).parent if name.endswith(".json") else Path(name))
            self._fill()

    def _export(self) -> None:
        if path := choose_target(self, self._settings, "Export a version", self.chosen.id, ".zip"):
            self.chosen.export(path)
            self.message.setText(f"Exported to {path}")
