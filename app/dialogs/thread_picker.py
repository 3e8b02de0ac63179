"""Chooses threads from a file that holds many."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.widgets import button, label, named, row, two_columns
from mootmap.core.formats.dumps import Listed
from mootmap.core.text import counted, has_words

MOST_SHOWN = 500
_THREAD = Qt.ItemDataRole.UserRole


class ThreadPicker(Dialog):
    def __init__(self, parent: QWidget, threads: list[Listed]) -> None:
        super().__init__(parent)
        self._threads = threads
        self.chosen: dict[str, int] = {}
        """The size of each thread that is ticked."""
        self.search = named(QLineEdit(placeholderText="Search titles and ids"), "Search threads")
        self.list = two_columns("Threads", 130)
        self.list.setRootIsDecorated(False)
        self.shown, self.total = label(style="muted"), label(style="strong")
        self.all = button("Tick all that match", self._tick_matching, "small")
        comments = counted(sum(thread.comments for thread in threads), "comment")
        self._lay_out(
            "Choose threads",
            "Import",
            label(f"The file holds {comments} in {counted(len(threads), 'thread')}.", "muted"),
            row((self.search, 1), self.all, button("Untick all", self._untick, "small")),
            (self.list, 1),
            row(self.shown, None, self.total),
        )
        self.resize(780, 560)
        self.search.textChanged.connect(self._fill)
        self.list.itemChanged.connect(self._follow_tick)
        self._fill()

    def _matching(self) -> Iterator[Listed]:
        query = self.search.text()
        return (thread for thread in self._threads if has_words(query, thread.title, thread.id))

    def _fill(self) -> None:
        self.list.clear()
        threads = list(islice(self._matching(), MOST_SHOWN + 1))
        for thread in threads[:MOST_SHOWN]:
            item = QTreeWidgetItem([thread.title or thread.id, counted(thread.comments, "comment")])
            item.setData(0, _THREAD, thread.id)
            item.setData(1, _THREAD, thread.comments)
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            is_ticked = thread.id in self.chosen
            item.setCheckState(0, Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            self.list.addTopLevelItem(item)
        more = f"These are the {MOST_SHOWN} largest; search to find others."
        self.shown.setText(
            more if len(threads) > MOST_SHOWN else "" if threads else "None matches."
        )
        self._count()

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        self.chosen.pop(item.data(0, _THREAD), None)
        if item.checkState(0) == Qt.CheckState.Checked:
            self.chosen[item.data(0, _THREAD)] = item.data(1, _THREAD)
        self._count()

    def _tick_matching(self) -> None:
        self.chosen |= {thread.id: thread.comments for thread in self._matching()}
        self._fill()

    def _untick(self) -> None:
        self.chosen.clear()
        self._fill()

    def _count(self) -> None:
        comments = counted(sum(self.chosen.values()), "comment")
        self.total.setText(f"Ticked: {comments} in {counted(len(self.chosen), 'thread')}")
        self.ok.setEnabled(bool(self.chosen))
