"""Runs one job in a child process, and brings its events to the window."""

import threading
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from mootmap.app.workspace import Workspace
from mootmap.core.errors import ModelError, MootmapError
from mootmap.core.jobs import Job
from mootmap.core.progress import Progress


class JobRunner(QObject):
    running_changed = Signal()
    reported = Signal(object)
    """Each event of the job."""
    _arrived = Signal(object, object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._job: Job[Any] | None = None
        self._then: Callable[[Any], None] | None = None
        self._last: object = None
        self._arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(
        self,
        then: Callable[[Any], None],
        function: Callable[..., Iterator[Any]],
        *arguments: object,
    ) -> None:
        """`then` gets the job's last event, unless the job fails or is cancelled."""
        self.cancel()
        self._job, self._then = Job(function, *arguments), then
        self._reader = threading.Thread(target=self._read, args=(self._job,), daemon=True)
        self._reader.start()
        self.running_changed.emit()
        self.reported.emit(Progress("Starting"))

    def send(self, message: object) -> None:
        if self._job:
            self._job.send(message)

    def cancel(self) -> None:
        if job := self._job:
            job.cancel()
            self._reader.join()
            self._job = None
            self.running_changed.emit()

    def _read(self, job: Job[Any]) -> None:
        try:
            for event in job:
                self._arrived.emit(job, event)
            self._arrived.emit(job, None)
        except MootmapError as error:
            self._arrived.emit(job, error)
        except OSError as error:
            self._arrived.emit(
                job, ModelError(f"The model process could not start: {error.strerror}")
            )

    def _receive(self, job: Job[Any], event: object) -> None:
        if job is not self._job:
            return
        if event is not None and not isinstance(event, MootmapError):
            self._last = event
            self.reported.emit(event)
            return
        self.cancel()
        try:
            if event:
                raise event
            if self._then:
                self._then(self._last)
        except MootmapError as error:
            self._workspace.failed.emit(error)
