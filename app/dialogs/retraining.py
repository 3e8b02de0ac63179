"""Sets up a full retraining, and follows it. Correcting can go on meanwhile."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.learner import Learner
from mootmap.app.theme import Theme
from mootmap.app.widgets import button, label, named, row
from mootmap.core.learning import corpus
from mootmap.core.learning.lessons import Lesson, reviewed_links, reviewed_summaries
from mootmap.core.learning.recipes import PRESETS
from mootmap.core.learning.runs import Estimate, Point, Run
from mootmap.core.models.versions import END_TO_END, STAGED
from mootmap.core.progress import Notice, Progress
from mootmap.core.text import counted

KINDS = {
    STAGED: "The staged engine’s models",
    END_TO_END: "An end-to-end model, small enough for a processor",
    "paper": "An end-to-end model by the paper’s recipe (needs a large GPU)",
}


class RetrainDialog(Dialog):
    def __init__(self, parent: QWidget, lessons: Sequence[Lesson]) -> None:
        super().__init__(parent)
        self._lessons, self._unfinished = lessons, Run.unfinished()
        self.kind, self.base, self.epochs = (
            QComboBox(),
            QLineEdit(),
            QSpinBox(minimum=1, maximum=50),
        )
        for key, title in KINDS.items():
            self.kind.addItem(title, key)
        self.corpora = {name: QCheckBox(name.capitalize()) for name in corpus.SOURCES}
        for name, box in self.corpora.items():
            box.setEnabled(corpus.SOURCES[name].is_installed)
        self.other = QLineEdit(placeholderText="A file of gold graphs, or a corpus’s folder")
        self.resume = QCheckBox("Resume the interrupted run, with its own data and settings")
        self.resume.setVisible(bool(self._unfinished))
        form = QFormLayout()
        form.addRow("Train", named(self.kind, "What to train"))
        form.addRow("Base", named(self.base, "Base model"))
        form.addRow("Epochs", named(self.epochs, "Epochs"))
        form.addRow(
            "Mix in",
            row(
                *self.corpora.values(), label("Install these with “mootmap corpus”.", "note"), None
            ),
        )
        form.addRow("", row(named(self.other, "Another corpus"), button("File…", self._browse)))
        links, lines = (
            sum(len(kind(lesson)) for lesson in lessons)
            for kind in (reviewed_links, reviewed_summaries)
        )
        about = label(
            f"People have reviewed {counted(links, 'link')} and "
            f"{counted(lines, 'summary', 'summaries')} in "
            f"{counted(len(lessons), 'thread')}. About a fifth of the threads are held out, "
            f"to score the result. "
            "A base model that is not on this computer is downloaded.",
            "muted",
            wrap=True,
        )
        self._lay_out("Retrain", "Estimate the time", about, form, self.resume)
        self.kind.currentIndexChanged.connect(self._show_preset)
        self._show_preset()

    def run(self) -> Run:
        if self.resume.isChecked():
            return self._unfinished[0]
        names = [name for name, box in self.corpora.items() if box.isChecked()]
        names += filter(None, [self.other.text().strip()])
        preset = PRESETS[self.kind.currentData()]
        recipe = replace(
            preset, base=self.base.text().strip() or preset.base, epochs=self.epochs.value()
        )
        mixed = [lesson for name in names for lesson in corpus.training_lessons(name)]
        return Run.plan(
            recipe, self._lessons, mixed, [f for name in names for f in corpus.essay_files(name)]
        )

    def _show_preset(self) -> None:
        preset = PRESETS[self.kind.currentData()]
        self.base.setText(preset.base)
        self.base.setEnabled(preset.engine == END_TO_END)
        self.epochs.setValue(preset.epochs)

    def _browse(self) -> None:
        self.other.setText(
            QFileDialog.getOpenFileName(self, "Choose a corpus")[0] or self.other.text()
        )


class TrainingMonitor(Dialog):
    def __init__(self, parent: QWidget, learner: Learner, theme: Theme) -> None:
        from mootmap.app.pages.charts import Lines  # pyqtgraph is slow to import.

        super().__init__(parent)
        self._learner, self._theme, self._steps = learner, theme, 0
        self.curves: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self.status, self._notes = label(wrap=True), label(style="muted", wrap=True)
        self.plot = Lines("Loss and accuracy over the steps")
        self._lay_out("Retraining", "Start", self.status, self._notes, (self.plot, 1))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 440)
        self.ok.setEnabled(False)
        self.plot.show_lines(self.curves, 1, theme)
        learner.reported.connect(self._show)
        learner.running_changed.connect(self._follow)

    def accept(self) -> None:
        self.ok.setEnabled(False)
        self.status.setText("Training. You can go on correcting; a cancelled run can be resumed.")
        self._learner.send("start")

    def reject(self) -> None:
        self._learner.cancel()
        super().reject()

    def _follow(self) -> None:
        if not self._learner.is_running:
            super().reject()

    def _show(self, event: object) -> None:
        match event:
            case Estimate(steps):
                self._steps = steps
                self.status.setText(str(event))
                self.ok.setEnabled(True)
            case Point(curve, step, value):
                self.curves[curve][step] = value
                self.plot.show_lines(self.curves, self._steps, self._theme)
            case Progress(task):
                self.status.setText(f"{task}…")
            case Notice(text):
                self._notes.setText(text)
