"""Exporting from the window."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mootmap.app import writing
from mootmap.app.dialogs.exporting import ExportDialog
from mootmap.app.dialogs.target import choose_target
from mootmap.app.settings import Settings
from mootmap.app.workspace import Workspace


class Exporter(QObject):
    reported = Signal(str)

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings

    def export(self, workspace: Workspace) -> None:
        project = workspace.project
        dialog = ExportDialog(self._window, len(project.threads))
        if not dialog.ask():
            return
        to, clean, is_all = (
            dialog.format.currentData(),
            not dialog.keep.isChecked(),
            dialog.scope.currentIndex(),
        )
        if path := choose_target(
            self._window,
            self._settings,
            "Export",
            f"{project.path.stem} graph",
            writing.WRITERS[to].suffix,
        ):
            discussions = (
                project.discussions() if is_all else [project.discussion(workspace.thread.id)]
            )
            writing.write(discussions, path, to, clean=clean)
            self.reported.emit(f"Exported to {path}")
