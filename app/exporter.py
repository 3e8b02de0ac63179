"""Exporting from the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mootmap.app import wording, writing
from mootmap.app.dialogs.exporting import ExportDialog, Scope
from mootmap.app.dialogs.target import choose_target
from mootmap.app.settings import Settings
from mootmap.app.waiting import wait_for, wait_for_job
from mootmap.app.workspace import Workspace
from mootmap.core.errors import naming
from mootmap.core.exports.extract import Extract, extracts
from mootmap.core.files import save
from mootmap.core.jobs import Job
from mootmap.core.progress import Notice, Progress
from mootmap.core.thread import TOPIC

FEW_NODES = 100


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
            writing.writer_for(path, to)
            chosen = partial(
                extracts,
                [project.discussion(thread_id) for thread_id in threads],
                clean,
                branch if scope == Scope.BRANCH else None,
                pseudonymise,
                project if writer.is_report else None,
            )
            is_small = sum(len(project.graph(i).nodes) for i in threads) < FEW_NODES
            with naming(path):
                data = self._render(writer, chosen, is_small)
            save(data, path)
            self.reported.emit(f"Exported to {path}")

    def _render(
        self, writer: writing.Writer, chosen: Callable[[], list[Extract]], is_small: bool
    ) -> bytes:
        title = f"Writing the {writer.title}…"
        if not writer.is_picture:
            return wait_for(self._window, title, lambda _: writer.write(chosen()))
        if is_small:
            return writer.write(chosen())
        # In a process of its own, since it would share the window's fonts with a thread.
        job: Job[bytes | Progress | Notice] = Job(
            writer.as_job, wait_for(self._window, title, lambda _: chosen())
        )
        return wait_for_job(self._window, title, job)[0]
