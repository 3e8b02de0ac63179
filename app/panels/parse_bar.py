"""Starts parses, asking about the model when it must, and shows the progress of any long job."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from mootmap.app.settings import Settings
from mootmap.app.widgets import button, label, named, row
from mootmap.core.progress import Progress

if TYPE_CHECKING:
    from mootmap.app.job_runner import JobRunner
    from mootmap.app.panels.workbench import Workbench
    from mootmap.app.parse_runner import ParseRunner
    from mootmap.core.engines.parsing import Options
    from mootmap.core.models.catalog import HubModel


class ParseBar(QWidget):
    reported = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._key = ""
        """The server's, which is never written anywhere."""
        self.task, self.bar = label(), named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedWidth(220)
        self.cancel = button("Cancel", self._cancel, "small")
        self.setLayout(row(self.task, self.bar, self.cancel, 4, spacing=10))
        self.destination = label(style="gold")
        self._show_destination()

    @property
    def options(self) -> "Options":
        from mootmap.core.engines.parsing import Options

        get = self._settings.get
        return Options(
            get("model"),
            offline=not get("download"),
            engine="end-to-end" if get("engine") else "staged",
            backend="transformers" if get("engine") == "transformers" else "llama.cpp",
            server=get("server") or None,
            key=self._key,
        )

    def follow(self, bench: "Workbench") -> None:
        self._bench = bench
        bench.runner.progressed.connect(self._show_progress)
        bench.learner.reported.connect(self._show_progress)
        bench.assessor.reported.connect(self._show_scoring)
        for worker in (bench.runner, bench.learner, bench.assessor):
            worker.running_changed.connect(lambda: self.setVisible(bool(self._busy())))
        # Consent lasts until the download is done, so that resuming does not ask again.
        bench.runner.model_ready.connect(lambda: self._settings.set("download", ""))

    def parse_thread(self) -> None:
        self._parse([self._bench.workspace.thread.id])

    def parse_all(self) -> None:
        """The threads that need it, or else all again. The one on show goes first."""
        workspace = self._bench.workspace
        project = workspace.project
        waiting = [i for i in project.threads if not project.is_parsed(i)]
        self._parse(sorted(waiting or project.threads, key=lambda i: i != workspace.thread.id))

    def choose_model(self) -> bool:
        from mootmap.app.dialogs.model import ModelDialog

        dialog = ModelDialog(self.window(), self._settings, self._key)
        if not dialog.ask():
            return False
        for key, value in dialog.choices().items():
            self._settings.set(key, value)
        self._key = dialog.key.text()
        self._settings.set("download", "agreed" if self._downloads() else "")
        self._show_destination()
        return True

    def install_models(self) -> None:
        from mootmap.app.waiting import wait_for_job
        from mootmap.core.jobs import Job
        from mootmap.core.models import pack

        window, folder = self.window(), self._settings.get("folder")
        if name := QFileDialog.getOpenFileName(window, "Install a model pack", folder, "*.zip")[0]:
            wait_for_job(window, "Installing the models…", Job(pack.install, Path(name)))
            self.reported.emit("The models are installed, and need no network.")

    def _downloads(self) -> list["HubModel"]:
        from mootmap.core.models.catalog import Models

        options = self.options
        _, version = options.chosen()
        base = options.model or (version.base if version else None)
        return [] if options.server else Models.chosen(base).downloads()

    def _parse(self, thread_ids: Sequence[str]) -> None:
        must_ask = self._downloads() and not self._settings.get("download")
        if not must_ask or self.choose_model():
            self._bench.runner.start(thread_ids, self.options)

    def _cancel(self) -> None:
        for worker in self._busy()[:1]:
            worker.cancel()

    def _busy(self) -> "list[ParseRunner | JobRunner]":
        workers: list[ParseRunner | JobRunner] = [
            self._bench.runner,
            self._bench.learner,
            self._bench.assessor,
        ]
        return [worker for worker in workers if worker.is_running]

    def _show_scoring(self, event: object) -> None:
        if isinstance(event, Progress):
            self._show_progress(event)

    def _show_destination(self) -> None:
        server = self._settings.get("server")
        self.destination.setText(f"Parsing sends comments to {server}  " * bool(server))

    def _show_progress(self, progress: object) -> None:
        if isinstance(progress, Progress):
            share = f" {progress.done / progress.total:.0%}" if progress.total else "…"
            self.task.setText(progress.task + share)
            self.bar.setRange(0, progress.total)
            self.bar.setValue(progress.done)
        elif not self._bench.runner.is_running:
            self._show_progress(Progress("Learning"))
