"""The questions that the window asks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from mootmap.app.files import WRITERS
from mootmap.app.widgets import Item, button, column, label, named, row
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog

TOPIC_HINT = "A claim, such as “Bins should be emptied weekly.”"


class _Dialog(QDialog):
    _has_questions = True

    def _lay_out(self, title: str, accept: str, *items: Item) -> None:
        self.setWindowTitle(title)
        self.setMinimumWidth(560)
        self.ok = button(accept, self.accept, "primary")
        self.ok.setDefault(True)
        buttons = row(None, button("Cancel", self.reject), self.ok)
        self.setLayout(column(label(title, "title"), *items, 6, buttons, margin=20, spacing=10))

    def ask(self) -> bool:
        accepted = not self._has_questions or self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class PasteDialog(_Dialog):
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


class ImportDialog(_Dialog):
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


class ModelDialog(_Dialog):
    """`choice` ends as the path of the user's own model, or "" for the default."""

    def __init__(self, parent: QWidget, choice: str) -> None:
        super().__init__(parent)
        missing = catalog.Models.chosen().downloads()
        self.default = QRadioButton(
            "Download the default model" if missing else "The default model"
        )
        self.own = QRadioButton("My own GGUF file or model folder")
        (self.own if choice else self.default).setChecked(True)
        self.path = named(QLineEdit(choice), "Model path")
        self.path.textChanged.connect(lambda: self.own.setChecked(True))
        self.problem = label(style="gold", wrap=True)
        details = label(_describe(missing), "muted", wrap=True)
        browse = row(
            self.path, button("File…", self._browse_file), button("Folder…", self._browse_folder)
        )
        self._lay_out(
            "Choose a model",
            "Continue",
            self.default,
            row(24, details),
            4,
            self.own,
            row(24, browse),
            self.problem,
        )

    @property
    def choice(self) -> str:
        return (
            str(Path(self.path.text().strip()).expanduser().absolute())
            if self.own.isChecked()
            else ""
        )

    def accept(self) -> None:
        try:
            if self.own.isChecked() and not self.path.text().strip():
                raise MootmapError("Choose a file or a folder.")
            catalog.Models.chosen(self.choice)
        except MootmapError as error:
            self.problem.setText(str(error))
        else:
            super().accept()

    def _browse_file(self) -> None:
        self.path.setText(
            QFileDialog.getOpenFileName(self, "Choose a model", "", "GGUF models (*.gguf)")[0]
            or self.path.text()
        )

    def _browse_folder(self) -> None:
        self.path.setText(
            QFileDialog.getExistingDirectory(self, "Choose a model folder") or self.path.text()
        )


def _describe(missing: Sequence[catalog.HubModel]) -> str:
    if not missing:
        return "It is on this computer, and needs no network."
    size = sum(model.megabytes or 0 for model in missing) / 1000
    names = " and ".join(model.name for model in missing)
    return (
        f"{size:.1f} GB from Hugging Face, once: {names}. You can cancel and resume. "
        "After that, parsing needs no network, and your comments never leave this computer."
    )


class ExportDialog(_Dialog):
    def __init__(self, parent: QWidget, threads: int) -> None:
        super().__init__(parent)
        self.format, self.scope = QComboBox(), QComboBox()
        for name, writer in WRITERS.items():
            self.format.addItem(f"{writer.title} ({writer.suffix})", name)
        self.scope.addItems(["This thread", f"All {threads:,} threads"][:threads])
        self.keep = QCheckBox("Keep the set-aside comments and their replies")
        form = QFormLayout()
        form.addRow("Format", self.format)
        form.addRow("Threads", self.scope)
        self._lay_out("Export", "Export…", form, self.keep)
