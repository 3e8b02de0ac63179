"""Starts the Qt application."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from mootmap import resources
from mootmap.app.tree.shapes import use_preferred_font
from mootmap.app.window import Window


def new_window() -> Window:
    # After each call into Qt, the window waits this long for a busy worker to yield.
    sys.setswitchinterval(0.0002)
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(resources.ICONS / "mootmap.svg")))
    use_preferred_font()
    window = Window()
    window.show()
    return window


def run_window(path: Path | None) -> int:
    application = QApplication(["Mootmap"])
    window = new_window()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        window.banner.say(
            f"Something unexpected went wrong ({kind.__name__}). Your edits so far are saved.",
            problem=True,
        )

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(0, window, lambda: window.open(path))
    return application.exec()
