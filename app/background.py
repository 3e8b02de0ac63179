"""Works something out on another thread, so that edits never wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal


class Background(QObject):
    """Of the requests that come while it is busy, only the last is run."""

    done = Signal(object)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1)
        self._waiting: Callable[[], object] | None = None
        self._is_stopped = self.is_busy = False
        self._finished.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def run(self, work: Callable[[], object]) -> None:
        """`work` must read only snapshots."""
        self._waiting = work
        if not self.is_busy and not self._is_stopped:
            self._waiting, self.is_busy = None, True
            self._worker.submit(work).add_done_callback(self._finished.emit)

    def stop(self) -> None:
        self._is_stopped = True
        self._worker.shutdown()

    def _receive(self, future: Future[object]) -> None:
        self.is_busy = False
        if self._waiting:
            self.run(self._waiting)
        if not self._is_stopped:
            self.done.emit(future.result())
