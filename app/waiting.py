"""Runs a long step on another thread, while a dialog shows its progress and offers to cancel."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import named
from mootmap.core.errors import Cancelled
from mootmap.core.jobs import Job
from mootmap.core.progress import Notice, OnProgress, Progress, results

Result = TypeVar("Result")
UNNOTICED_SECONDS = 0.3


class WaitingDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, is_done: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.bar = named(QProgressBar(maximum=0, textVisible=False), title)
        self._lay_out(title, "", self.bar)
        self.ok.setEnabled(False)
        self.ok.hide()
        self.share, self._is_done = 0.0, is_done
        timer = QTimer(self, interval=40)
        timer.timeout.connect(self._follow)
        timer.start()

    def _follow(self) -> None:
        if self._is_done():
            self.accept()
        elif self.share:
            self.bar.setMaximum(1000)
            self.bar.setValue(int(1000 * self.share))


def wait_for(
    parent: QWidget, title: str, work: Callable[[OnProgress], Result], is_small: bool = False
) -> Result:
    """What `work` returns or raises. If cancelled, it stops when it next reports progress."""
    if is_small:
        return work(lambda share: None)
    future: Future[Result] = Future()
    dialog, is_cancelled = WaitingDialog(parent, title, future.done), False

    def report(share: float) -> None:
        if is_cancelled:
            raise Cancelled
        dialog.share = share

    def run() -> None:
        try:
            future.set_result(work(report))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    deadline = monotonic() + UNNOTICED_SECONDS
    while not wait([future], 0.015).done and monotonic() < deadline:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if future.done():
        dialog.deleteLater()
    elif is_cancelled := not dialog.ask():
        raise Cancelled
    return future.result()


def wait_for_job(parent: QWidget, title: str, job: Job[Result | Progress | Notice]) -> list[Result]:
    """A cancel ends its process at once."""

    def follow(report: OnProgress) -> list[Result]:
        def listen(event: Progress | Notice) -> None:
            report(event.done / event.total if isinstance(event, Progress) and event.total else 0)

        return list(results(job, listen))

    try:
        return wait_for(parent, title, follow)
    finally:
        job.cancel()
