"""A message across the top, with a way forward. It never blocks the window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from mootmap.app.widgets import button, label, row
from mootmap.core.text import shorten


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setMinimumWidth(200)
        self.remedy = button("", self._take_remedy, "small")
        self._remedy: Callable[[], object] | None = None
        self.setLayout(
            row(6, (self.message, 1), self.remedy, button("Dismiss", self.hide, "small"), margin=8)
        )
        self.hide()

    def say(
        self,
        text: str,
        problem: bool = False,
        remedy: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        title, self._remedy = remedy or ("", None)
        self.message.setText(shorten(text, 900))
        self.remedy.setText(title)
        self.remedy.setVisible(bool(remedy))
        self.setProperty("problem", problem)
        self.style().unpolish(self)
        self.style().polish(self)
        self.show()

    def _take_remedy(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy()
