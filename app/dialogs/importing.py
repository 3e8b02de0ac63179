"""Questions about what comes in."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import Item, label, named
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError

TOPIC_HINT = "A claim, such as “Bins should be emptied weekly.”"


class PasteDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.discussions: list[Discussion] = []
        self.topic = named(QLineEdit(placeholderText=TOPIC_HINT), "Topic")
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Comments")
        self.text.setPlaceholderText(
            "One comment to a paragraph. Start each with “Name:” to keep its author."
        )
        self.account = label(style="muted", wrap=True)
        headings = label("TOPIC", "heading"), label("COMMENTS", "heading")
        self._lay_out(
            "Paste a discussion",
            "Add",
            headings[0],
            self.topic,
            headings[1],
            (self.text, 1),
            self.account,
        )
        self.resize(680, 500)
        self.ok.setEnabled(False)
        self.text.textChanged.connect(self._read)
        self.topic.textChanged.connect(self._read)

    def _read(self) -> None:
        text, topic = self.text.toPlainText(), self.topic.text().strip()
        try:
            self.discussions = formats.read_text(text) if text.strip() else []
            self.account.setText(" ".join(formats.account(self.discussions)))
        except MootmapError as error:
            self.discussions = []
            self.account.setText(f"This cannot be read: {error}.")
        if topic and len(self.discussions) == 1:
            self.discussions = [self.discussions[0].under(topic)]
        self.ok.setEnabled(bool(self.discussions))


class ImportDialog(Dialog):
    """Asks what a file leaves open: its claim, and whether its comments answer one another."""

    def __init__(self, parent: QWidget, discussions: list[Discussion], name: str) -> None:
        super().__init__(parent)
        self._discussions = discussions
        self.topic = named(QLineEdit(placeholderText=TOPIC_HINT), "Topic")
        self.independent = QRadioButton("Independent responses, as in a survey or consultation")
        self.independent.setChecked(True)
        self.conversation = QRadioButton("A conversation: infer who answers whom")
        items: list[Item] = []
        if len(discussions) == 1 and discussions[0].thread.topic == name:
            items += [
                label("The file states no topic. What are the comments for or against?"),
                self.topic,
                6,
            ]
        if any(d.thread.independent and not d.graph for d in discussions):
            items += [
                label("There is no reply column. What are these comments?"),
                self.independent,
                self.conversation,
            ]
        self._has_questions = bool(items)
        self._lay_out("About these comments", "Import", *items)

    def answered(self) -> list[Discussion]:
        discussions = self._discussions
        if topic := self.topic.text().strip():
            discussions = [discussions[0].under(topic)]
        if self.conversation.isChecked():
            discussions = [
                replace(d, thread=replace(d.thread, independent=False)) for d in discussions
            ]
        return discussions
