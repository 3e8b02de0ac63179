"""Has someone label a random sample of comments, with the model's answers hidden."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.text_boxes import Reading
from mootmap.app.widgets import ElidedLabel, column, keyed, label, row
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.sampling import LABELS, SAMPLE, SpotCheck
from mootmap.core.text import shorten


class SpotCheckDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, self._check = workspace, SpotCheck(workspace.project, workspace.thread.id)
        self._place = len(self._check.checked)
        self._end = min(len(self._check.order), (self._place // SAMPLE + 1) * SAMPLE)
        self.count, self._context_heading = label(style="heading"), ElidedLabel(style="heading")
        self.context, self.comment = Reading("What came before"), Reading("Comment to label")
        self.choices = {side: keyed(side, side[0], partial(self._label, side)) for side in LABELS}
        self.back = keyed("Back", "Backspace", partial(self._step, -1))
        self._lay_out(
            "Is this comment for or against the topic?",
            "Stop for now",
            label(shorten(workspace.graph.topic, 400), "strong", wrap=True),
            (
                row(
                    (column(self._context_heading, self.context), 1),
                    (column(self.count, self.comment), 1),
                    spacing=20,
                ),
                1,
            ),
            row(*self.choices.values(), None, self.back),
            cancel="",
        )
        self.ok.setObjectName("")
        self.resize(820, 460)
        self._has_questions = self._place < self._end
        self._step(0)

    def _label(self, side: str) -> None:
        comment = self._check.order[self._place]
        if self._workspace.correct(lambda _: self._check.label(comment, side)):
            self._step(1)
        else:
            self.reject()  # So that the window's message shows.

    def _step(self, by: int) -> None:
        self._place += by
        if self._place >= self._end:
            self.accept()
            return
        thread = self._workspace.thread
        comment = thread.by_id[self._check.order[self._place]]
        answered, place = thread.by_id.get(comment.reply_to or ""), thread.comments.index(comment)
        has_links = comment.reply_to or thread.independent
        earlier = (
            [answered]
            if answered
            else []
            if has_links
            else thread.comments[max(0, place - 3) : place]
        )
        self._context_heading.setText(
            "IT ANSWERS" if has_links or not earlier else "THE COMMENTS BEFORE IT"
        )
        self.context.show_text(
            "\n\n———\n\n".join(c.text for c in earlier) or thread.opening or thread.topic
        )
        self.comment.show_text(comment.text)
        self.count.setText(f"COMMENT {self._place + 1} OF {self._end}")
        self.back.setEnabled(self._place > 0)
