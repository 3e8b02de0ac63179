"""Asks the two questions about each argument, with one key for an answer."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mootmap.app import wording
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.text_boxes import Reading
from mootmap.app.widgets import ElidedLabel, column, keyed, label, row
from mootmap.app.workspace import Workspace
from mootmap.core.corrections.ratings import QUESTIONS
from mootmap.core.edits import Field
from mootmap.core.teams.rating import questions
from mootmap.core.text import counted, shorten


class RatingDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, self._given = workspace, 0
        self._questions = questions(workspace.project, workspace.thread.id, workspace.selected)
        self.heading, self._context_heading = label(style="heading"), ElidedLabel(style="heading")
        self.context, self.comment = Reading("What it answers"), Reading("Comment to rate")
        self.question, self.count = label(style="title", wrap=True), label(style="muted")
        self.yes, self.no, self.blank = (
            keyed(title, key, partial(self._answer, answer))
            for title, key, answer in (
                ("Yes", "Y", True),
                ("No", "N", False),
                ("Leave blank", "Space", None),
            )
        )
        texts = row(
            (column(self._context_heading, self.context), 2),
            (column(self.heading, self.comment), 3),
            spacing=20,
        )
        self._lay_out(
            "Rate arguments",
            "Stop for now",
            label(shorten(workspace.graph.topic, 400), "strong", wrap=True),
            (texts, 1),
            self.question,
            row(self.yes, self.no, self.blank, None, self.count),
            cancel="",
        )
        self.ok.setObjectName("")
        self.resize(860, 480)
        self._has_questions = self._advance()

    def _answer(self, is_good: bool | None) -> None:
        workspace = self._workspace
        if workspace.correct(
            lambda _: self.asked.answer(workspace.project, workspace.thread.id, is_good)
        ):
            self._given += is_good is not None
            if not self._advance():
                self.accept()
        else:
            self.reject()  # So that the window's message shows.

    def _advance(self) -> bool:
        asked = next(self._questions, None)
        self.has_more = bool(asked)
        if not asked:
            return False
        self.asked, view = asked, self._workspace.view
        parent = view.shown.nodes[asked.node].link.parent
        self._context_heading.setText(f"IT ANSWERS {wording.number(view, parent).upper()}")
        self.context.show_text(wording.full_text(view, parent))
        self.heading.setText(f"THE {asked.part.upper()} IS HIGHLIGHTED")
        spans = [asked.parts.claim] if asked.part is Field.ARGUMENT else asked.parts.reasons
        self.comment.show_text(asked.parts.text)
        self.comment.highlight(spans, self._workspace.theme.highlight)
        self.question.setText(QUESTIONS[asked.part])
        self.count.setText(f"{counted(self._given, 'answer')} saved")
        return True
