"""Starts the Qt application."""

import gc
import signal
import sys
import threading
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from mootmap import resources
from mootmap.app.preloading import FOR_A_PROJECT, preload
from mootmap.app.theme import use_preferred_font
from mootmap.app.window import Window
from mootmap.core.errors import MootmapError


class Application(QApplication):
    file_opened = Signal(object)
    failed = Signal(object)
    """From any thread."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # How macOS passes a double-clicked file.
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def new_window() -> Window:
    # After each call into Qt, the window waits this long for a busy worker to yield.
    sys.setswitchinterval(0.0002)
    gc.set_threshold(20_000, 10, 100)  # A full collection of a large project stops every thread.
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(resources.ICONS / "mootmap.svg")))
    QApplication.setDesktopFileName("mootmap")
    use_preferred_font()
    window = Window()
    window.show()
    return window


def run_window(path: Path | None) -> int:
    application = Application(["Mootmap"])
    window = new_window()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if not isinstance(error, MootmapError):
            sys.__excepthook__(kind, error, trace)
        application.failed.emit(error)

    sys.excepthook = report
    threading.excepthook = lambda thread: application.failed.emit(thread.exc_value)
    application.failed.connect(window.report, Qt.ConnectionType.QueuedConnection)
    application.file_opened.connect(window.open)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(50, window, lambda: window.open(path) if path else preload(FOR_A_PROJECT))
    return application.exec()
