"""The selected comment beside its parent, and the controls that correct it."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QTextEdit, QWidget

from mootmap.app import wording
from mootmap.app.widgets import ElidedLabel, button, column, holding, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core import corrections
from mootmap.core.engines.passages import source_sentences
from mootmap.core.graph import Node, Relation
from mootmap.core.thread import TOPIC

HINT = (
    "Select a card to read the comment beside its parent.\n"
    "Drag a card onto another to attach it there. Drag the background or scroll to move, and "
    "Ctrl+scroll to zoom."
)


class _Reading(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setObjectName("reading")
        self.setAccessibleName(name)
        self.document().setDocumentMargin(0)
        self._text = ""

    def show_text(self, text: str) -> None:
        if text != self._text:  # Keeps the scroll position while summaries stream in.
            self._text = text
            self.setPlainText(text)

    def highlight(self, sentences: list[str], colour: str) -> None:
        text, marks = self.toPlainText(), []
        for sentence in sentences:
            if found := re.search(r"\s+".join(map(re.escape, sentence.split())), text):
                start, end = (
                    len(text[:offset].encode("utf-16-le")) // 2 for offset in found.span()
                )
                mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                mark.cursor = cursor
                mark.format.setBackground(QColor(colour))
                marks.append(mark)
        self.setExtraSelections(marks)


class _Editor(QPlainTextEdit):
    """Enter, or leaving it, saves. Escape gives up."""

    done = Signal()
    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.document().setModified(False)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self.left.emit()


class Inspector(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._unsaved: dict[tuple[str, str], str] = {}  # Typed text that the disk refused.
        self._parent_heading, self._heading, self._summary_heading, self._link_heading = (
            ElidedLabel(style="heading") for _ in range(4)
        )
        self.parent_text, self.comment_text = _Reading("Parent comment"), _Reading("Comment")
        self.editor = named(_Editor(tabChangesFocus=True), "Summary")
        self.editor.setMinimumHeight(44)
        self.relation_buttons = {
            relation: button(title, partial(self._relate, relation), "small")
            for relation, title in wording.RELATIONS.items()
        }
        for each in self.relation_buttons.values():
            each.setCheckable(True)
        self.confirm_link = button(
            "Confirm", partial(workspace.correct_selected, corrections.confirm_link), "small"
        )
        self.confirm_summary = button(
            "Confirm", partial(workspace.correct_selected, corrections.confirm_summary), "small"
        )
        # They have keys of their own. With the focus, they would take those meant for the tree.
        for each in (*self.relation_buttons.values(), self.confirm_link, self.confirm_summary):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.confirm_link.setAccessibleName("Confirm link")
        self.confirm_summary.setAccessibleName("Confirm summary")
        self.remarks = label(style="gold", wrap=True)
        self._link_controls = holding(
            column(
                row((self._link_heading, 1), self.confirm_link),
                row(*self.relation_buttons.values(), spacing=5),
                self.remarks,
                spacing=5,
            )
        )
        self._parent_column = holding(column(self._parent_heading, self.parent_text))
        decisions = holding(
            column(
                self._link_controls,
                row((self._summary_heading, 1), self.confirm_summary),
                self.editor,
                spacing=6,
            )
        )
        decisions.setMinimumWidth(330)
        hint = label(HINT, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(hint)
        self._details: QWidget = holding(
            row(
                (self._parent_column, 1),
                (holding(column(self._heading, self.comment_text)), 1),
                (decisions, 1),
                margin=12,
                spacing=20,
            )
        )
        self.addWidget(self._details)
        self.editor.left.connect(self._save_text)
        workspace.leaving.connect(self._save_text)
        workspace.selection_changed.connect(self._show_selected)
        workspace.graph_changed.connect(self._refresh)
        workspace.display_changed.connect(self._refresh)

    def edit_text(self) -> None:
        self.editor.setFocus()
        self.editor.selectAll()

    def _relate(self, relation: Relation) -> None:
        self._workspace.correct_selected(corrections.relate, relation)
        self._refresh()

    def _save_text(self) -> None:
        selected, text, document = (
            self._workspace.selected,
            self.editor.toPlainText(),
            self.editor.document(),
        )
        if selected and document.isModified():
            document.setModified(False)
            self._unsaved.pop((self._workspace.thread.id, selected), None)
            saved = self._workspace.correct(
                lambda g: (
                    corrections.set_topic(g, text)
                    if selected == TOPIC
                    else corrections.set_summary(g, selected, text)
                )
            )
            if not saved and text.strip():
                self._unsaved[self._workspace.thread.id, selected] = text
                document.setModified(True)
        self._refresh()

    def _show_selected(self) -> None:
        unsaved = self._unsaved.get((self._workspace.thread.id, self._workspace.selected or ""))
        if unsaved:
            self.editor.setPlainText(unsaved)
        self.editor.document().setModified(bool(unsaved))
        self._refresh()

    def _refresh(self) -> None:
        workspace, node = self._workspace, self._workspace.node
        self.setCurrentIndex(int(workspace.selected is not None))
        for widget in (self._parent_column, self._link_controls, self.confirm_summary):
            widget.setVisible(node is not None)
        text = (node.summary or "") if node else workspace.graph.topic
        if not self.editor.document().isModified() and text != self.editor.toPlainText():
            self.editor.setPlainText(text)
        if node:
            self._show_texts(node)
            self._show_decisions(node)
        else:
            self._heading.setText("AS IMPORTED")
            self.comment_text.show_text(
                f"{workspace.thread.topic}\n\n{workspace.thread.opening}".strip()
            )
            self.comment_text.highlight([], "")
            self._summary_heading.setText("TOPIC: THE CLAIM THAT STANCES ARE FOR OR AGAINST")

    def _show_texts(self, node: Node) -> None:
        thread, graph = self._workspace.thread, self._workspace.graph
        parent, text = thread.by_id.get(node.link.parent), thread.by_id[node.id].text
        self._parent_heading.setText(
            f"PARENT · {wording.byline(thread, parent.id) if parent else 'the topic'}"
        )
        self.parent_text.show_text(
            parent.text if parent else f"{graph.topic}\n\n{thread.opening}".strip()
        )
        self._heading.setText(
            f"COMMENT · {wording.byline(thread, node.id)} · "
            f"{wording.standing(thread, graph, node.id).lower()}"
        )
        self.comment_text.show_text(text)
        self.comment_text.highlight(
            source_sentences(text, node.summary or ""), self._workspace.theme.highlight
        )

    def _show_decisions(self, node: Node) -> None:
        workspace = self._workspace
        about_link = node.link_review or wording.confidence(node)
        self._link_heading.setText(f"LINK · {about_link}" if about_link else "LINK")
        for relation, each in self.relation_buttons.items():
            each.setChecked(relation is node.link.relation)
        self.confirm_link.setEnabled(
            bool(node.link.relation and (not node.link_review or node.conflicts))
        )
        self.confirm_summary.setEnabled(
            bool(node.summary and (not node.summary_review or node.conflicts))
        )
        self._summary_heading.setText(
            " · ".join(
                filter(None, ("SUMMARY", "a quotation" if node.quoted else "", node.summary_review))
            )
        )
        remarks = list(node.conflicts)
        if (
            workspace.compares_with_gold
            and workspace.gold
            and (gold := workspace.gold.nodes.get(node.id))
        ):
            remarks.append(f"Gold: {wording.link(workspace.thread, gold.link)}")
        self.remarks.setText(". ".join(remarks)[:400])
        self.remarks.setVisible(bool(remarks))
