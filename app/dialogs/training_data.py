"""How to export reviewed work."""

from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import button, label, named, row

FORMS = {
    "The paper’s CSV": ".csv",
    "Prompts and completions (JSONL)": ".jsonl",
    "A corpus release: a folder with splits, each person’s labels and a data card": "",
}


class TrainingDataDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.form = named(QComboBox(), "Form")
        for title, suffix in FORMS.items():
            self.form.addItem(title, suffix)
        self.test_set = named(
            QLineEdit(placeholderText="A test set to keep apart from (optional)"), "Test set"
        )
        hint = label("Only what people reviewed one at a time is written.", "muted")
        self._lay_out(
            "Export training data",
            "Export…",
            hint,
            self.form,
            row(self.test_set, button("File…", self._browse)),
        )

    def _browse(self) -> None:
        self.test_set.setText(
            QFileDialog.getOpenFileName(self, "Choose a test set")[0] or self.test_set.text()
        )
