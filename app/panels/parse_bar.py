"""Starts parses, asking about the model when it must, and shows their progress."""

from collections.abc import Sequence

from PySide6.QtWidgets import QProgressBar, QWidget

from mootmap.app.dialogs.model import ModelDialog
from mootmap.app.panels.workbench import Workbench
from mootmap.app.settings import Settings
from mootmap.app.widgets import button, label, named, row
from mootmap.core.engines.parsing import Options
from mootmap.core.models.catalog import Models
from mootmap.core.progress import Progress


class ParseBar(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.task, self.bar = label(), named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedWidth(220)
        self.cancel = button("Cancel", lambda: self._bench.runner.cancel(), "small")
        self.setLayout(row(self.task, self.bar, self.cancel, 4, spacing=10))

    def follow(self, bench: Workbench) -> None:
        self._bench = bench
        bench.runner.progressed.connect(self._show_progress)
        bench.runner.running_changed.connect(lambda: self.setVisible(bench.runner.is_running))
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
        dialog = ModelDialog(self.window(), self._settings.get("model"))
        if not dialog.ask():
            return False
        self._settings.set("model", dialog.choice)
        self._settings.set("download", "agreed" if Models.chosen(dialog.choice).downloads() else "")
        return True

    def _parse(self, thread_ids: Sequence[str]) -> None:
        must_ask = Models.chosen(
            self._settings.get("model")
        ).downloads() and not self._settings.get("download")
        if not must_ask or self.choose_model():
            options = Options(
                self._settings.get("model"), offline=not self._settings.get("download")
            )
            self._bench.runner.start(thread_ids, options)

    def _show_progress(self, progress: Progress) -> None:
        self.task.setText(
            f"{progress.task} {progress.done / progress.total:.0%}"
            if progress.total
            else f"{progress.task}…"
        )
        self.bar.setRange(0, progress.total)
        self.bar.setValue(progress.done)
