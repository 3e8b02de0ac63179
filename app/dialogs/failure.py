"""Tells of an error that nobody expected, with a log that is safe to send."""

import platform
from pathlib import PurePath
from traceback import extract_tb

from PySide6 import __version__ as qt_version
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from mootmap import __version__
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import button, label, named, row


def log_of(error: BaseException) -> str:
    """Places in the code only. An error's message may quote a comment, and a path name someone."""
    lines = [
        f"Mootmap {__version__}, Python {platform.python_version()}, PySide6 {qt_version}, "
        f"{platform.system()} {platform.machine()}"
    ]
    cause: BaseException | None = error
    for _ in range(5):
        if not cause:
            break
        lines += ["", type(cause).__name__]
        for frame in extract_tb(cause.__traceback__)[-40:]:
            lines.append(f"  {_module(frame.filename)}:{frame.lineno} in {frame.name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def _module(filename: str) -> str:
    return "/".join(PurePath(filename).parts[-2:])


class FailureDialog(Dialog):
    """Not modal, and one for any number of errors, since a failing repaint would repeat."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.log = named(QPlainTextEdit(readOnly=True), "Log")
        self.copy = button(
            "Copy the log", lambda: QGuiApplication.clipboard().setText(self.log.toPlainText())
        )
        text = (
            "Your edits so far are saved, and you can carry on. To report the fault, send this "
            "log. It holds no comment text, and no names of your files."
        )
        self._lay_out(
            "Something unexpected went wrong",
            "Close",
            label(text, wrap=True),
            (self.log, 1),
            row(self.copy, None),
            cancel="",
        )

    @classmethod
    def report(cls, parent: QWidget, error: BaseException) -> None:
        dialog = parent.findChild(cls) or cls(QApplication.activeModalWidget() or parent)
        if (log := log_of(error)) not in dialog.log.toPlainText():
            dialog.log.appendPlainText(log)
        dialog.show()
