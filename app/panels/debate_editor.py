"""Shows a proposed split into debates, and lets the user adjust it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from mootmap.app.dialogs.importing import TOPIC_HINT
from mootmap.app.theme import Theme
from mootmap.app.widgets import button, column, label, named, row, styled, two_columns
from mootmap.core.analysis import claims
from mootmap.core.analysis.debates import Debate, Split
from mootmap.core.analysis.subjects import CLAIM_SOURCES, SUGGESTIONS, gist
from mootmap.core.text import counted, shorten

COMMENT = Qt.ItemDataRole.UserRole
OTHER = "Other"


class DebateEditor(QWidget):
    changed = Signal()

    def __init__(self, split: Split, theme: Theme) -> None:
        super().__init__()
        self.split, self._theme = split, theme
        self._earlier: list[Split] = []
        self._is_typing = False
        self._branch_sizes: dict[str, int] = {}
        self.debates = two_columns("Debates", 124)
        self.debates.setRootIsDecorated(False)
        self.debates.setWordWrap(True)
        self.claim = named(QComboBox(editable=True), "Claim")
        self.claim.setCompleter(None)  # type: ignore[arg-type]
        self.claim.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.claim.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.about = label(wrap=True)
        self.comments = two_columns("Comments", 130)
        self.comments.setUniformRowHeights(True)
        self.comments.setIndentation(14)
        self.comments.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.text = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Comment's text")
        self.text.setPlaceholderText("Select a comment to read it.")
        self.text.setFixedHeight(96)
        self.merge, self.send = self._menu_button("Merge into"), self._menu_button("Move to")
        self.undo = button("Undo", self._undo, "small")
        self.drop = button(
            "Drop flagged", lambda: self.adopt(self.split.without_flagged()), "small"
        )
        tools = row(self.merge, self.drop, self.undo, None)
        left = column(label("DEBATES", "heading"), self.debates, tools)
        right = column(
            label("CLAIM", "heading"),
            self.claim,
            self.about,
            (self.comments, 1),
            self.text,
            row(self.send, label("Replies move with their comment.", "note"), None),
        )
        self.setLayout(row((left, 2), (right, 3), spacing=20))
        self.debates.currentItemChanged.connect(self._show_debate)
        self.claim.editTextChanged.connect(self._reword)
        self.comments.itemExpanded.connect(self._list_replies)
        self.comments.itemSelectionChanged.connect(self._show_comment)
        self._show(0)

    @property
    def place(self) -> int | None:
        """Of the debate on show. None is "other"."""
        place = self.debates.currentIndex().row()
        return place if 0 <= place < len(self.split.debates) else None

    def adopt(self, split: Split, place: int = 0) -> None:
        if self.split.debates or self._earlier:
            self._earlier.append(self.split)
        self.split = split
        self._show(place)

    def _undo(self) -> None:
        self.split = self._earlier.pop()
        self._show(self.debates.currentIndex().row())

    def _show(self, place: int) -> None:
        split = self.split
        with QSignalBlocker(self.debates):
            self.debates.clear()
            for number, debate in enumerate(split.debates):
                size, flagged = counted(len(debate.comments), "comment"), split.is_flagged(number)
                verdict = "few argue" if flagged else "most argue"
                item = QTreeWidgetItem(self.debates, [debate.claim, f"{size}\n{verdict}"])
                item.setForeground(1, QColor(self._theme.gold if flagged else self._theme.muted))
            other = QTreeWidgetItem(self.debates, [OTHER, counted(len(split.other), "comment")])
            other.setForeground(1, QColor(self._theme.muted))
            self.debates.setCurrentItem(self.debates.topLevelItem(place) or other)
        self.undo.setEnabled(bool(self._earlier))
        self.drop.setEnabled(any(map(split.is_flagged, range(len(split.debates)))))
        self._show_debate()
        self.changed.emit()

    def _show_debate(self) -> None:
        place, self._is_typing = self.place, False
        debate = None if place is None else self.split.debates[place]
        with QSignalBlocker(self.claim):
            self.claim.clear()
            self.claim.addItems(debate.suggestions if debate else ())
            self.claim.setEditText(debate.claim if debate else "")
        if line := self.claim.lineEdit():
            line.setPlaceholderText(TOPIC_HINT if debate else "")
            line.setCursorPosition(0)
        self.claim.setEnabled(bool(debate))
        self.merge.setEnabled(bool(debate))
        self.about.setText(self._describe(place))
        self._branch_sizes = self.split.branch_sizes(place)
        self.comments.clear()
        self.comments.addTopLevelItems([self._item(i) for i in self.split.tops(place)])
        self._show_comment()
        self._fill_menus()

    def _describe(self, place: int | None) -> str:
        if place is None:
            return "Comments in no debate. They are kept, as a thread of their own."
        arguing, tops = self.split.arguing(place)
        advice = " If it is chatter, merge it into Other." * self.split.is_flagged(place)
        return f"Top comments that seem to argue: {arguing:,} of {tops:,}.{advice}"

    def _item(self, comment_id: str) -> QTreeWidgetItem:
        comment = self.split.source.thread.by_id[comment_id]
        replies = self._branch_sizes[comment_id]
        line = shorten(gist(comment.text), 160) or "(no text)"
        item = QTreeWidgetItem([line, counted(replies, "reply", "replies") * bool(replies)])
        item.setData(0, COMMENT, comment_id)
        item.setForeground(1, QColor(self._theme.muted))
        if replies:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return item

    def _list_replies(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            replies = self.split.tree.children[item.data(0, COMMENT)]
            item.addChildren([self._item(i) for i in replies if i in self._branch_sizes])

    def _selected(self) -> list[str]:
        return [item.data(0, COMMENT) for item in self.comments.selectedItems()]

    def _show_comment(self) -> None:
        chosen = [self.split.source.thread.by_id[i] for i in self._selected()[-1:]]
        self.text.setPlainText("".join(": ".join(filter(None, (c.author, c.text))) for c in chosen))
        self.send.setEnabled(bool(chosen))

    def _reword(self, claim: str) -> None:
        if self.place is not None and (item := self.debates.currentItem()):
            if not self._is_typing:  # A run of typing is one step to undo.
                self._earlier.append(self.split)
            self.split, self._is_typing = self.split.with_claim(self.place, claim), True
            item.setText(0, claim)
            self.undo.setEnabled(True)
            self.changed.emit()

    def _menu_button(self, title: str) -> QPushButton:
        result = styled(QPushButton(title), "small")
        result.setMenu(QMenu(result))
        return result

    def _fill_menus(self) -> None:
        titles: dict[int | None, str] = {
            place: shorten(debate.claim, 70).replace("&", "&&")  # A lone & marks a shortcut.
            for place, debate in enumerate(self.split.debates)
        }
        merge, send = self.merge.menu(), self.send.menu()
        merge.clear()
        send.clear()
        for target, title in (titles | {None: OTHER}).items():
            if target != self.place:
                merge.addAction(title, partial(self._merge_into, target))
                send.addAction(title, partial(self._send_to, target))
        send.addSeparator()
        send.addAction("A new debate", self._start_debate)

    def _merge_into(self, target: int | None) -> None:
        self._move(list(self.split.comments(self.place)), target)

    def _send_to(self, target: int | None) -> None:
        self._move(self._selected(), target)

    def _move(self, comments: list[str], target: int | None) -> None:
        self.adopt(self.split.moved(comments, target), self.debates.currentIndex().row())

    def _start_debate(self) -> None:
        chosen = self._selected()
        texts = [self.split.source.thread.by_id[i].text for i in chosen[:CLAIM_SOURCES]]
        found = dict.fromkeys(clause for text in texts for clause in claims.clauses(text))
        best = tuple(sorted(found, key=claims.fitness, reverse=True)[:SUGGESTIONS])
        split = self.split.with_debate(Debate(best[0] if best else "", frozenset(chosen), best))
        self.adopt(split, len(split.debates) - 1)
        self.claim.setFocus()
