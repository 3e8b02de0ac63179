"""Exporting from the window."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from mootmap.app import wording, writing
from mootmap.app.dialogs.exporting import ExportDialog, Scope, WaitDialog
from mootmap.app.dialogs.target import choose_target
from mootmap.app.settings import Settings
from mootmap.app.workspace import Workspace
from mootmap.core.thread import TOPIC


class Exporter(QObject):
    reported = Signal(str)

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings

    def export(self, workspace: Workspace) -> None:
        project, node = workspace.project, workspace.node
        branch = node.id if node else workspace.lens.root
        name = "" if branch == TOPIC else wording.number(workspace.view, branch)
        dialog = ExportDialog(self._window, len(project.threads), name)
        if not dialog.ask():
            return
        to, scope = dialog.format.currentData(), dialog.scope.currentData()
        clean, pseudonymise = not dialog.keep.isChecked(), dialog.pseudonymise.isChecked()
        writer = writing.WRITERS[to]
        stem = f"{project.path.stem} {writer.title.lower() if writer.is_report else 'graph'}"
        if path := choose_target(self._window, self._settings, "Export", stem, writer.suffix):
            threads = project.threads if scope == Scope.PROJECT else [workspace.thread.id]
            write = partial(
                writing.write,
                [project.discussion(thread_id) for thread_id in threads],
                path,
                to,
                clean=clean,
                branch=branch if scope == Scope.BRANCH else None,
                pseudonymise=pseudonymise,
                project=project,
            )
            if writer.is_report:  # Grouping a large thread's points can take half a minute.
                WaitDialog(self._window, "Grouping the repeated points and writing…").run(write)
            else:
                with QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor):  # type: ignore[attr-defined]
                    write()
            self.reported.emit(f"Exported to {path}")
