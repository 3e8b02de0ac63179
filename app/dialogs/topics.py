"""Edits the topics and their keywords."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import button, label, named, row
from mootmap.core.errors import MootmapError
from mootmap.core.quality import topics


class TopicsDialog(Dialog):
    def __init__(self, parent: QWidget, keywords: str) -> None:
        super().__init__(parent)
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Topics")
        self.text.setPlainText(keywords or topics.standard())
        self.problem = label(style="gold", wrap=True)
        restore = button(
            "Restore the standard topics", lambda: self.text.setPlainText(topics.standard())
        )
        hint = label("Add, change or remove topics. They are saved with the project.", "muted")
        self._lay_out(
            "Topics and keywords", "Save", hint, (self.text, 1), self.problem, row(restore, None)
        )
        self.resize(900, 600)

    def accept(self) -> None:
        try:
            topics.read(self.text.toPlainText())
        except MootmapError as error:
            self.problem.setText(str(error).capitalize())
        else:
            super().accept()
