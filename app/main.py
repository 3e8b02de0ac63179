"""Starts the Qt application."""

import signal
import sys
import threading
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from mootmap import resources
from mootmap.app.theme import use_preferred_font
from mootmap.app.window import Window
from mootmap.core.errors import MootmapError

NEEDED_SOON = ("mootmap.app.documents", "mootmap.app.panels.workbench")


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

    def begin() -> None:
        if path:
            window.open(path)
        else:  # The start page needs none of it, so it loads while the user chooses.
            threading.Thread(target=lambda: list(map(import_module, NEEDED_SOON))).start()

    sys.excepthook = report
    threading.excepthook = lambda thread: application.failed.emit(thread.exc_value)
    application.failed.connect(window.report, Qt.ConnectionType.QueuedConnection)
    application.file_opened.connect(window.open)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(50, window, begin)
    return application.exec()
