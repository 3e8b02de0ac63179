"""Boxes for reading a comment, and for typing text that is saved as an edit."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from mootmap.app import wording
from mootmap.app.workspace import Workspace
from mootmap.core import corrections
from mootmap.core.edits import Action
from mootmap.core.engines.passages import source_sentences
from mootmap.core.graph import Graph, Span
from mootmap.core.quality.parts import parts_of
from mootmap.core.text import with_newlines
from mootmap.core.thread import TOPIC


class Reading(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setObjectName("reading")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self._text = ""

    def show_text(self, text: str) -> None:
        if text != self._text:  # Keeps the scroll position while summaries stream in.
            self._text = text
            self.setPlainText(text)
        self.setExtraSelections([])

    def show_node(self, workspace: Workspace, node_id: str) -> None:
        """Its argument is underlined, its analysis tinted, and its summary's source highlighted."""
        view, theme = workspace.view, workspace.theme
        self.show_text(text := wording.full_text(view, node_id))
        if not (node := view.shown.nodes.get(node_id)):
            return
        is_split = len(node.origins) == 1 and (node.claim or node_id in view.assessments)
        if parts := parts_of(view, node_id) if is_split else None:
            self.highlight(parts.reasons, theme.selection)
        patterns = (
            r"\s+".join(map(re.escape, s.split()))
            for s in source_sentences(text, node.summary or "")
        )
        self.highlight([m.span() for p in patterns if (m := re.search(p, text))], theme.highlight)
        if parts:
            look = QTextCharFormat()
            look.setFontUnderline(True)
            look.setUnderlineColor(QColor(theme.accent))
            self._mark([parts.claim], look)

    def highlight(self, spans: Iterable[Span], colour: str) -> None:
        look = QTextCharFormat()
        look.setBackground(QColor(colour))
        self._mark(spans, look)

    def cursor_over(self, span: Span) -> QTextCursor:
        start, end = map(self._position, span)
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def selected_span(self) -> Span | None:
        cursor, offsets = self.textCursor(), range(len(self._text))
        start, end = (
            bisect_left(offsets, position, key=self._position)
            for position in (cursor.selectionStart(), cursor.selectionEnd())
        )
        words = self._text[start:end]
        return (end - len(words.lstrip()), start + len(words.rstrip())) if words.strip() else None

    def _position(self, offset: int) -> int:
        """Qt counts UTF-16 units, and any line end as one."""
        return len(with_newlines(self._text[:offset]).encode("utf-16-le")) // 2

    def _mark(self, spans: Iterable[Span], look: QTextCharFormat) -> None:
        marks = self.extraSelections()
        for span in spans:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = self.cursor_over(span), look
        self.setExtraSelections(marks)


class SavedText(QPlainTextEdit):
    """Follows the selected node. Enter, or leaving it, saves. Escape gives up."""

    done = Signal()

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        read: Callable[[Graph, str], str],
        write: Callable[[Graph, str, str], Action],
    ) -> None:
        super().__init__(tabChangesFocus=True)
        self._workspace, self._read, self._write = workspace, read, write
        self._unsaved: dict[tuple[str, str], str] = {}  # Typed text that the disk refused.
        self.setAccessibleName(name)
        workspace.leaving.connect(self._save)
        workspace.selection_changed.connect(self._show_selected)
        workspace.graph_changed.connect(self._show_saved)

    def edit(self) -> None:
        self.show()
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.document().setModified(False)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._save()
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self._save()

    def _save(self) -> None:
        workspace, text = self._workspace, self.toPlainText()
        if (selected := workspace.selected) and self.document().isModified():
            self.document().setModified(False)
            self._unsaved.pop((workspace.thread.id, selected), None)
            if not workspace.correct(lambda g: self._write(g, selected, text)) and text.strip():
                self._unsaved[workspace.thread.id, selected] = text
                self.document().setModified(True)
        self._show_saved()

    def _show_selected(self) -> None:
        unsaved = self._unsaved.get((self._workspace.thread.id, self._workspace.selected or ""))
        if unsaved:
            self.setPlainText(unsaved)
        self.document().setModified(bool(unsaved))
        self._show_saved()

    def _show_saved(self) -> None:
        text = self._read(self._workspace.graph, self._workspace.selected or TOPIC)
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)


def summary_box(workspace: Workspace) -> SavedText:
    """For the topic too."""
    return SavedText(
        workspace,
        "Summary",
        lambda graph, i: graph.topic if i == TOPIC else graph.nodes[i].summary or "",
        lambda graph, i, text: (
            corrections.set_topic(graph, text)
            if i == TOPIC
            else corrections.set_summary(graph, i, text)
        ),
    )


def note_box(workspace: Workspace) -> SavedText:
    box = SavedText(
        workspace,
        "Note",
        lambda graph, i: "" if i == TOPIC else graph.nodes[i].note,
        corrections.set_note,
    )
    box.setObjectName("line")
    box.setPlaceholderText("Add a note (O)")
    box.setFixedHeight(26)
    return box
