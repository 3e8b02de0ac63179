"""Takes a discussion that is typed or pasted."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.dialogs.importing import TOPIC_HINT
from mootmap.app.widgets import label, named
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError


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
