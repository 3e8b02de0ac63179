"""Questions about particular nodes."""

from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
    QTextEdit,
    QWidget,
)

from mootmap.app import wording
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.node_list import NodeList
from mootmap.app.panels.parent_finder import ParentFinder
from mootmap.app.panels.text_boxes import Reading
from mootmap.app.widgets import button, column, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core import corrections
from mootmap.core.graph import Graph, Relation
from mootmap.core.history import history
from mootmap.core.text import counted, sentences


class QuestionDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str, accept: str) -> None:
        super().__init__(parent)
        self._lay_out(title, accept, label(text, wrap=True))


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, name: str) -> None:
        super().__init__(parent)
        self.name = named(QLineEdit(name), "Name")
        self._lay_out(title, "Save", self.name)
        self.name.selectAll()
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))


class ClaimDialog(Dialog):
    def __init__(self, parent: QWidget, under: str) -> None:
        super().__init__(parent)
        self.text = named(QLineEdit(placeholderText="The claim, in one sentence"), "Claim")
        self.supports, self.attacks = (
            QRadioButton(f"&Supports {under}"),
            QRadioButton(f"&Attacks {under}"),
        )
        self.supports.setChecked(True)
        hint = label(
            "A point that comments rest on but do not state. Move them under it afterwards.",
            "muted",
        )
        self._lay_out(
            "Add an unstated claim", "Add", hint, self.text, row(self.supports, self.attacks, None)
        )
        self.ok.setEnabled(False)
        self.text.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))

    @property
    def relation(self) -> Relation:
        return Relation.SUPPORTS if self.supports.isChecked() else Relation.ATTACKS


class MoveDialog(Dialog):
    """One choice gives the parent and the relation, with the pair on show."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, moving: list[str]
    ) -> None:
        super().__init__(parent)
        self.relation = Relation.SUPPORTS
        self.list = NodeList(workspace, "Parents")
        self.finder = ParentFinder(workspace, self.list, moving[0])
        self._parent_text, own_text = Reading("Parent"), Reading("Comment")
        own_text.show_text("\n\n".join(wording.full_text(workspace.view, i) for i in moving[:20]))
        self.attacks = button("&Attacks it", self._attack, "primary")
        texts = row(
            column(label("NEW PARENT", "heading"), self._parent_text),
            column(label("TO BE MOVED", "heading"), own_text),
            spacing=20,
        )
        self._lay_out(
            title, "&Supports it", self.finder, (self.list, 3), (texts, 2), extra=self.attacks
        )
        self.ok.setDefault(False)
        self.resize(860, 560)
        self.list.selectionModel().currentChanged.connect(self._show_parent)
        self.finder.textEdited.connect(self._show_parent)
        self.finder.returnPressed.connect(self.attacks.setFocus)
        self.finder.show_results()

    def _show_parent(self) -> None:
        chosen = self.list.current
        self._parent_text.show_text(
            wording.full_text(self.list.workspace.view, chosen) if chosen else ""
        )
        for choice in (self.ok, self.attacks):
            choice.setEnabled(bool(chosen))

    def _attack(self) -> None:
        self.relation = Relation.ATTACKS
        self.accept()


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, text: str, highlight: str) -> None:
        super().__init__(parent)
        self.text, self._highlight = (
            named(QPlainTextEdit(tabChangesFocus=True), "Where to split"),
            highlight,
        )
        self.text.setPlainText(text.replace("\r", "\n"))  # Qt would count "\r\n" as one.
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByKeyboard
            | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        hint = label(
            "Click, or use the arrow keys, to put the cursor where the second point begins.",
            "muted",
        )
        self._lay_out("Split a comment", "Split", hint, (self.text, 1))
        self.text.cursorPositionChanged.connect(self._mark)
        parts, cursor = sentences(text), self.text.textCursor()
        middle = max(0, text.find(parts[len(parts) // 2][:20])) if parts else 0
        cursor.setPosition(len(text[:middle].encode("utf-16-le")) // 2)
        self.text.setTextCursor(cursor)
        self._mark()

    @property
    def offset(self) -> int:
        """In code points, where Qt counts UTF-16 units."""
        units = self.text.toPlainText().encode("utf-16-le")[: 2 * self.text.textCursor().position()]
        return len(units.decode("utf-16-le", "ignore"))

    def _mark(self) -> None:
        mark, cursor = QTextEdit.ExtraSelection(), self.text.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setBackground(QColor(self._highlight))
        self.text.setExtraSelections([mark])
        text = self.text.toPlainText()
        self.ok.setEnabled(bool(text[: self.offset].strip() and text[self.offset :].strip()))


class ConfirmAboveDialog(Dialog):
    def __init__(self, parent: QWidget, graph: Graph) -> None:
        super().__init__(parent)
        self._graph = graph
        self.percent = named(
            QSpinBox(minimum=1, maximum=99, value=90, singleStep=5, suffix="%"), "Least confidence"
        )
        self.outcome = label(style="muted", wrap=True)
        choice = row(
            label("Confirm this thread’s links where the model is at least"),
            self.percent,
            label("sure"),
            None,
        )
        self._lay_out("Confirm in bulk", "Confirm", choice, self.outcome)
        self.percent.valueChanged.connect(self._count)
        self._count()

    def _count(self) -> None:
        changes = corrections.confirm_above(self._graph, self.percent.value() / 100).changes
        wrong = sum(1 - (self._graph.nodes[change.node].confidence or 0) for change in changes)
        self.ok.setEnabled(bool(changes))
        self.outcome.setText(
            f"{counted(len(changes), 'link')}, of which the model expects about {wrong:.0f} "
            f"to be wrong. "
            "They are recorded as accepted in bulk, not as read."
        )


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, node_id: str) -> None:
        super().__init__(parent)
        self.list = named(QListWidget(), "History")
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        for entry in history(workspace.project, workspace.thread.id, node_id):
            time = (
                entry.time and f"{datetime.fromisoformat(entry.time).astimezone():%d %b %Y, %H:%M}"
            )
            about = " · ".join(filter(None, (entry.author, time, "undone" * entry.undone)))
            item = QListWidgetItem(f"{about}\n{entry.what}", self.list)
            if entry.undone:
                item.setForeground(QColor(workspace.theme.muted))
        if not self.list.count():
            self.list.addItem("Nothing has been decided yet.")
        self._lay_out(
            f"History of {wording.number(workspace.view, node_id)}",
            "Close",
            (self.list, 1),
            cancel="",
        )
