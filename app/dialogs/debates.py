"""Splitting a thread into debates, and gathering threads into one."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QProgressBar, QPushButton, QSlider, QWidget

from mootmap.app.debate_finder import DebateFinder
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.dialogs.importing import TOPIC_HINT
from mootmap.app.panels.debate_editor import DebateEditor
from mootmap.app.theme import Theme
from mootmap.app.widgets import ElidedLabel, button, label, named, row
from mootmap.core.analysis.debates import Split, reply_tree
from mootmap.core.analysis.subjects import DETAILS
from mootmap.core.discussion import Discussion
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.progress import Progress
from mootmap.core.text import counted, shorten


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, source: Discussion, theme: Theme) -> None:
        super().__init__(parent)
        self._finder = DebateFinder(self, source)
        self.editor = DebateEditor(Split(source, reply_tree(source)), theme)
        self.status = label(style="muted", wrap=True)
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedWidth(140)
        self.download = button(f"Download it ({EMBEDDER.megabytes} MB)", self._find, "small")
        self.detail = named(QSlider(Qt.Orientation.Horizontal), "Detail")
        self.detail.setTracking(False)
        self.detail.setRange(DETAILS[0], DETAILS[-1])
        self.detail.setPageStep(1)
        self.detail.setFixedWidth(130)
        scale = row(label("Broader", "note"), self.detail, label("Narrower", "note"))
        self._lay_out(
            "Split into debates",
            "Add as threads",
            ElidedLabel(source.shown.topic),
            row((self.status, 1), self.progress, self.download, 12, scale),
            (self.editor, 1),
        )
        self.resize(1080, 660)
        for each in self.findChildren(QPushButton):  # Enter, after a claim, must not add threads.
            each.setAutoDefault(False)
        self.ok.setDefault(False)
        self.detail.valueChanged.connect(self._find)
        self.editor.changed.connect(self._sum_up)
        self._finder.progressed.connect(self._show_progress)
        self._finder.found.connect(self._show_split)
        self._finder.failed.connect(self._wait)
        self.finished.connect(self._finder.stop)
        if EMBEDDER.is_downloaded:
            self._find()
        else:
            self._wait("Finding debates needs a small model. Your comments stay on this computer.")

    def _find(self) -> None:
        for widget in (self.editor, self.ok):
            widget.setEnabled(False)
        self.download.hide()
        self.progress.show()
        self._show_progress(Progress("Starting"))
        self._finder.start(self.detail.value())

    def _show_progress(self, progress: Progress) -> None:
        task = progress.task if EMBEDDER.is_downloaded else "Downloading the model"
        self.status.setText(f"{task}…")
        self.progress.setRange(0, progress.total if progress.done else 0)
        self.progress.setValue(progress.done)

    def _wait(self, why: str = "") -> None:
        """For the user, who can sort comments by hand even with no model."""
        self._sum_up()
        self.status.setText(why)
        self.progress.hide()
        self.editor.setEnabled(True)
        self.download.setVisible(not EMBEDDER.is_downloaded)
        self.detail.setEnabled(EMBEDDER.is_downloaded)

    def _show_split(self, split: Split) -> None:
        self._wait()
        self.editor.adopt(split)

    def _sum_up(self) -> None:
        debates = self.editor.split.debates
        is_named = all(debate.claim.strip() for debate in debates)
        self.ok.setEnabled(bool(debates) and is_named)
        if not debates:
            self.status.setText(
                "No debates. Try a broader split, or move comments to a new debate."
            )
        elif not is_named:
            self.status.setText("Every debate needs a claim.")
        else:
            self.status.setText(
                f"{counted(len(debates), 'debate')}. A model chose the claims from commenters’ "
                "words; check each. This thread stays as it is."
            )


class GatherDialog(Dialog):
    def __init__(self, parent: QWidget, views: Mapping[str, Discussion], current: str) -> None:
        super().__init__(parent)
        self._views = list(views.values())
        self.claim = named(QLineEdit(placeholderText=TOPIC_HINT), "Claim")
        self.threads = named(QListWidget(), "Threads to gather")
        self.threads.setSpacing(3)
        self.threads.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for place, (i, view) in enumerate(views.items()):
            size = counted(len(view.thread.comments), "comment")
            self.threads.addItem(f"{shorten(view.shown.topic, 80)} · {size}")
            state = Qt.CheckState.Checked if i == current else Qt.CheckState.Unchecked
            self.threads.item(place).setCheckState(state)
        self.status = label(style="muted")
        self._lay_out(
            "Gather threads under one claim",
            "Add as a thread",
            label("CLAIM", "heading"),
            self.claim,
            label("THREADS", "heading"),
            (self.threads, 1),
            self.status,
        )
        self.resize(760, 500)
        self.claim.textChanged.connect(self._sum_up)
        self.threads.itemChanged.connect(self._sum_up)
        self._sum_up()

    @property
    def chosen(self) -> list[Discussion]:
        return [
            view
            for place, view in enumerate(self._views)
            if self.threads.item(place).checkState() is Qt.CheckState.Checked
        ]

    def _sum_up(self) -> None:
        chosen = self.chosen
        comments = counted(sum(len(view.thread.comments) for view in chosen), "comment")
        self.status.setText(
            f"{comments} from {len(chosen):,} threads, which stay as they are."
            if len(chosen) > 1
            else "Tick two threads or more."
        )
        self.ok.setEnabled(len(chosen) > 1 and bool(self.claim.text().strip()))
