"""What every dialog shares: a title, a body, and its buttons."""

from PySide6.QtWidgets import QDialog

from mootmap.app.widgets import Item, button, column, label, row


class Dialog(QDialog):
    _has_questions = True

    def _lay_out(
        self, title: str, accept: str, *items: Item, cancel: str = "Cancel", extra: Item = 0
    ) -> None:
        self.setWindowTitle(title)
        self.setMinimumWidth(560)
        self.ok = button(accept, self.accept, "primary")
        self.ok.setDefault(True)
        buttons = row(None, *([button(cancel, self.reject)] if cancel else []), self.ok, extra)
        self.setLayout(column(label(title, "title"), *items, 6, buttons, margin=20, spacing=10))

    def ask(self) -> bool:
        accepted = not self._has_questions or self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted
