"""Which labels to aggregate, and how."""

from PySide6.QtWidgets import QComboBox, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import label, named, row
from mootmap.core.teams.methods import METHODS, RATINGS, Kind


def method_box() -> QComboBox:
    box = named(QComboBox(), "Method of aggregation")
    for method, title in METHODS.items():
        box.addItem(title, method)
    return box


class MethodDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.kind, self.method = named(QComboBox(), "Labels"), method_box()
        for kind in Kind:
            self.kind.addItem(
                f"{kind} ratings".capitalize() if kind in RATINGS else f"{kind}s".capitalize(),
                str(kind),
            )
        hint = label("A table with each item’s likeliest label, and its probability.", "muted")
        self._lay_out(
            "Export aggregated labels",
            "Export…",
            hint,
            row(self.kind, label("by"), self.method, None),
        )
