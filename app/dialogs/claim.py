"""Has someone mark where a comment's claim is."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.text_boxes import Reading
from mootmap.app.widgets import button, label, row
from mootmap.core.graph import Span
from mootmap.core.quality.parts import Parts


class MarkClaimDialog(Dialog):
    def __init__(self, parent: QWidget, parts: Parts) -> None:
        super().__init__(parent)
        self.text, self.is_automatic = Reading("The comment"), False
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByKeyboard
            | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        self.text.show_text(parts.text)
        self.text.setTextCursor(self.text.cursor_over(parts.claim))
        hint = label("Select the words that state the claim. The rest is its analysis.", "muted")
        self.restore = button("Use the automatic split", self._restore)
        self._lay_out("Mark the claim", "Save", hint, (self.text, 1), row(self.restore, None))
        self.text.selectionChanged.connect(lambda: self.ok.setEnabled(bool(self.claim)))

    @property
    def claim(self) -> Span | None:
        return None if self.is_automatic else self.text.selected_span()

    def _restore(self) -> None:
        self.is_automatic = True
        self.accept()
