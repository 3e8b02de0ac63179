"""The window's part of interfaces.py: each feature's time, and its longest stall."""

import time

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from mootmap.app.dialogs.exporting import ExportDialog
from mootmap.app.dialogs.handing_out import HandOutDialog
from mootmap.app.dialogs.importing import ImportDialog
from mootmap.app.main import new_window
from mootmap.app.pages import PAGES
from mootmap.app.preloading import FOR_A_PROJECT, preload
from mootmap.app.waiting import WaitingDialog
from mootmap.core.analysis.filters import Filter

EXPORTS = ("jsonl", "csv", "xlsx", "html", "docx", "svg", "graphml")


class User:
    """Answers dialogs at once, and notices when the window does not get a turn."""

    def __init__(self):
        self.files, self.format, self._stall, self._beat = [], "", 0.0, 0.0
        self._timer = QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        now = time.perf_counter()
        self._stall, self._beat = max(self._stall, now - self._beat), now
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, WaitingDialog):
            QTimer.singleShot(0, dialog, lambda: self._answer(dialog))

    def _answer(self, dialog):
        if not dialog.isVisible():
            return
        if isinstance(dialog, QFileDialog):
            dialog.focusWidget() and dialog.focusWidget().clearFocus()
            dialog.selectFile(str(self.files.pop(0)))
        elif isinstance(dialog, ExportDialog):
            dialog.format.setCurrentIndex(dialog.format.findData(self.format))
        elif isinstance(dialog, HandOutDialog):
            dialog.names.setPlainText("A\nB")
        elif not isinstance(dialog, ImportDialog):
            dialog.reject()
            return
        dialog.accept()

    def does(self, step, until=lambda: True):
        started = self._beat = time.perf_counter()
        self._stall, loop = 0.0, QEventLoop()
        step()
        poll = QTimer(interval=10)
        poll.timeout.connect(lambda: until() and loop.quit())
        poll.start()
        loop.exec()
        poll.stop()
        return self._beat - started, 1000 * self._stall

    def leave(self):
        self._timer.stop()


def by_window(inputs, with_models):
    QApplication.instance() or QApplication([])
    window, user = new_window(), User()
    user.does(lambda: None, lambda: not preload(FOR_A_PROJECT).is_alive())
    steps = _with_models if with_models else _without_models
    times = {name: user.does(*step) for name, *step in steps(window, user, inputs)}
    assert not window.banner.property("problem"), window.banner.message.text()
    user.leave()
    window.close()
    window.deleteLater()
    return times


def _with_models(window, user, inputs):
    user.does(lambda: window.open(inputs.table))
    bench, actions = window.bench, window.menus.actions
    yield (
        "parse",
        actions["parse"].trigger,
        lambda: bench.workspace.view.assessments and not bench.assessor.is_running,
    )
    user.does(lambda: bench.workspace.select("1"))
    user.does(actions["confirm"].trigger)
    yield "learn", actions["learn"].trigger, lambda: not bench.learner.is_running


def _without_models(window, user, inputs):
    yield "import", lambda: window.open(inputs.table)
    path = inputs.copy()
    yield "open", lambda: window.open(path)
    bench, workspace, actions = window.bench, window.workspace, window.menus.actions
    yield "select", lambda: workspace.select("1")
    for name in ("flip", "undo", "strongest-first", "size-by-quality", "fit", "rate"):
        yield name.replace("rate", "ask for ratings"), actions[name].trigger
    yield "search", lambda: workspace.search("rats")
    yield "filter", lambda: workspace.set_filter(Filter(quality="Stronger half"))
    user.does(lambda: (workspace.search(""), workspace.set_filter(Filter())))
    for page in (*PAGES[1:], PAGES[0]):
        is_done = (
            (lambda: bench.grouper.groups() is not None) if page == "Overview" else (lambda: True)
        )
        yield f"show {page.lower()}", actions[page.lower()].trigger, is_done
        if page == "Review":
            yield "review a link", bench.review.decide
    for user.format in EXPORTS:
        user.files = [inputs.folder / f"window.{user.format}"]
        yield f"export {user.format}", actions["export"].trigger
    user.files = [inputs.folder]
    yield "hand out", actions["hand-out"].trigger
    user.files = list(inputs.packets)
    yield "merge", lambda: [actions["merge-packets"].trigger() for _ in inputs.packets]
    yield "agreement", actions["agreement"].trigger
    yield "list disagreements", actions["settle"].trigger
