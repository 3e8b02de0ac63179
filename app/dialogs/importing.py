"""Shows how a file is being read, and asks what it leaves open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.dialogs.preview import OTHER, ROWS, TEXT, Preview
from mootmap.app.waiting import wait_for
from mootmap.app.widgets import column, holding, label, named, row
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import Cancelled, MootmapError
from mootmap.core.formats import Choices, Loaded, columns, graph_table, moderation
from mootmap.core.formats.choices import ROLES
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.sources import EncodingError
from mootmap.core.progress import OnProgress

Result = TypeVar("Result")
TOPIC_HINT = "A claim, such as “Bins should be emptied weekly.”"
SMALL_BYTES = 200_000
"""A file that is read before anyone notices."""
BANNER_CHARACTERS = 500
ENCODINGS = {
    "Automatic": None,
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16",
    "Western (Windows-1252)": "cp1252",
    "Western (Mac)": "mac-roman",
    "Western (DOS)": "cp850",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic and Urdu (Windows-1256)": "cp1256",
    "Baltic (Windows-1257)": "cp1257",
    "Thai (Windows-874)": "cp874",
    "Simplified Chinese (GB18030)": "gb18030",
    "Traditional Chinese (Big5)": "cp950",
    "Japanese (Shift JIS)": "cp932",
    "Korean (Windows-949)": "cp949",
}


class ImportDialog(Dialog):
    """It stays unseen if nothing was guessed and the account fits in the banner."""

    def __init__(self, parent: QWidget, path: Path, threads: tuple[str, ...] = ()) -> None:
        super().__init__(parent)
        self._path, self._choices, self._owner = path, Choices(threads=threads), parent
        self._loaded = Loaded(path.stem, [])
        self._discussions: list[Discussion] = []
        self.encoding, self.sheet = named(QComboBox(), "Encoding"), named(QComboBox(), "Sheet")
        self.encoding.addItems(list(ENCODINGS))
        self.preview = Preview()
        self.topic = named(QLineEdit(placeholderText=TOPIC_HINT), "Topic")
        self.independent = QRadioButton("Independent responses, as in a survey or consultation")
        self.independent.setChecked(True)
        self.conversation = QRadioButton("A conversation: infer who answers whom")
        self.keep_removed = QCheckBox("Keep the text of comments that the site did not publish")
        self.account = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Account")
        self.account.setFixedHeight(92)
        self._encoding_row = holding(row(label("Encoding"), self.encoding))
        self._sheet_row = holding(row(label("Sheet"), self.sheet))
        self._topic_question = holding(
            column(
                label("The file states no topic. What are the comments for or against?"), self.topic
            )
        )
        self._kind_question = holding(
            column(
                label("There is no reply column. What are these comments?"),
                self.independent,
                self.conversation,
            )
        )
        self._lay_out(
            f"Import {path.name}",
            "Import",
            row(self._encoding_row, self._sheet_row, None),
            (self.preview, 1),
            self._topic_question,
            self._kind_question,
            self.keep_removed,
            self.account,
        )
        self.resize(900, 660)
        self.encoding.activated.connect(lambda: self._revise(self._load))
        self.sheet.activated.connect(lambda: self._revise(self._change_sheet))
        self.preview.changed.connect(lambda: self._revise(self._change_columns))
        self.keep_removed.clicked.connect(lambda: self._revise(self._read))

    def ask(self) -> bool:
        """Raises any failure that no choice here could mend."""
        try:
            self._load()
        except (MootmapError, Cancelled) as error:
            content = self._loaded.content
            has_rows = isinstance(content, Grid) and bool(content.lines)
            is_text = self._path.suffix.lower() in (".csv", ".tsv", ".txt")
            if isinstance(error, Cancelled) or not (
                has_rows or (is_text and isinstance(error, EncodingError))
            ):
                self.deleteLater()
                raise
            self._show_failure(f"This cannot be read: {error}.")
        self._owner = self
        return super().ask()

    def answered(self) -> list[Discussion]:
        discussions = self._discussions
        if (topic := self.topic.text().strip()) and len(discussions) == 1:
            discussions = [discussions[0].under(topic)]
        if self.conversation.isChecked():
            discussions = [
                replace(d, thread=replace(d.thread, independent=False)) for d in discussions
            ]
        return discussions

    def _revise(self, step: Callable[[], None]) -> None:
        try:
            step()
        except MootmapError as error:
            self._show_failure(f"This cannot be read: {error}.")
        except Cancelled:
            self.reject()

    def _wait_for(self, work: Callable[[OnProgress], Result]) -> Result:
        return wait_for(self._owner, f"Reading {self._path.name}…", work, is_small(self._path))

    def _change_sheet(self) -> None:
        self._choices = replace(self._choices, sheet=self.sheet.currentText())
        self._load()

    def _change_columns(self) -> None:
        if not (texts := self.preview.headings_with(TEXT)):
            raise MootmapError("no column is marked as the text")
        chosen = {role: "".join(self.preview.headings_with(role)) for role in ROLES}
        self._choices = replace(self._choices, texts=texts, columns=chosen)
        self._read()

    def _load(self) -> None:
        self._choices = choices = replace(self._choices, texts=(), columns={})
        path, encoding = self._path, ENCODINGS[self.encoding.currentText()]
        self._sheet_row.setVisible(self.sheet.count() > 1)
        self._loaded = self._wait_for(lambda report: formats.load(path, encoding, choices, report))
        self._encoding_row.setVisible(bool(self._loaded.encoding))
        if grid := self._grid:
            self.preview.show_grid(grid, columns.choose(grid, choices))
            self.sheet.addItems(() if self.sheet.count() else grid.sheets)
            self._sheet_row.setVisible(self.sheet.count() > 1)
        self._read()

    @property
    def _grid(self) -> Grid | None:
        """A table whose columns can be chosen."""
        content = self._loaded.content
        return content if isinstance(content, Grid) and not graph_table.has_nodes(content) else None

    def _read(self) -> None:
        loaded, choices = (
            self._loaded,
            replace(self._choices, keep_removed=self.keep_removed.isChecked()),
        )
        self._discussions = found = self._wait_for(lambda _: loaded.read(choices))
        account = "\n".join(formats.account(found))
        self.account.setPlainText(account)
        self.ok.setEnabled(True)
        if not self._grid:
            comments = (c for d in found[:ROWS] for c in d.thread.comments[:ROWS])
            self.preview.show_rows(["Author", "Text"], [[c.author or "", c.text] for c in comments])
        questions = {
            self._topic_question: len(found) == 1 and found[0].thread.topic == loaded.name,
            self._kind_question: any(d.thread.independent and not d.graph for d in found),
            self.keep_removed: any(map(moderation.has_unpublished, found)),
        }
        for question, is_open in questions.items():
            question.setVisible(is_open)
        has_other_columns = bool(self._grid and self.preview.headings_with(OTHER))
        self._has_questions = (
            any(questions.values())
            or (has_other_columns and not any(d.graph for d in found))
            or self.sheet.count() > 1
            or not loaded.is_unicode
            or len(account) > BANNER_CHARACTERS
        )

    def _show_failure(self, message: str) -> None:
        self.account.setPlainText(message.replace(" (--text-column)", " above"))
        self.ok.setEnabled(False)
        for question in (self._topic_question, self._kind_question, self.keep_removed):
            question.hide()


def is_small(path: Path) -> bool:
    return path.is_file() and path.stat().st_size < SMALL_BYTES
