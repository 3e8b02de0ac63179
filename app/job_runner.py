"""Runs one job in a child process, and brings its events to the window."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from mootmap.app.workspace import Workspace
from mootmap.core.errors import ModelError, MootmapError
from mootmap.core.jobs import Job
from mootmap.core.progress import Progress


def start_reading(job: Job[Any], deliver: Callable[[Any], object]) -> threading.Thread:
    """It delivers each event, and last the failure or None."""

    def read() -> None:
        ending = None
        try:
            for event in job:
                deliver(event)
        except MootmapError as error:
            ending = error
        except OSError as error:
            ending = ModelError(f"The model process could not start: {error.strerror}")
        finally:
            deliver(ending)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    return reader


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
        self._reader = start_reading(self._job, partial(self._arrived.emit, self._job))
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
