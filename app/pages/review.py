"""One link at a time, by keyboard: the comment beside its proposed parent."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QProgressBar, QPushButton, QStackedWidget

from mootmap.app import wording
from mootmap.app.pages.page import Page
from mootmap.app.panels.node_list import ROW_HEIGHT, NodeList, Row
from mootmap.app.panels.parent_finder import ParentFinder
from mootmap.app.panels.text_boxes import Reading, note_box, summary_box
from mootmap.app.widgets import (
    ElidedLabel,
    button,
    card,
    column,
    holding,
    label,
    named,
    row,
)
from mootmap.app.workspace import Workspace
from mootmap.core.graph import Relation
from mootmap.core.review import Order, Reviewer
from mootmap.core.text import counted


class ReviewPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Review")
        self.reviewer = Reviewer(workspace.project)
        self.order, self.scope = (
            named(QComboBox(), "Order"),
            named(QComboBox(), "Threads to review"),
        )
        self.order.addItems(list(Order))
        self.scope.addItems(["All threads", "This thread"])
        self.left, self._bar = (
            label(style="muted"),
            named(QProgressBar(textVisible=False), "Reviewed"),
        )
        self._parent_heading, self._heading = (
            ElidedLabel(style="heading"),
            ElidedLabel(style="heading"),
        )
        self.parent_text, self.comment_text = (
            Reading("Proposed parent"),
            Reading("Comment under review"),
        )
        self.editor, self.note = summary_box(workspace), note_box(workspace)
        self.editor.setFixedHeight(50)
        self.comment_text.setMinimumHeight(100)
        self.proposal, self.remarks = ElidedLabel(style="title"), ElidedLabel(style="muted")
        self.offers = NodeList(workspace, "Other parents")
        self.offers.setMinimumHeight(4 * ROW_HEIGHT)
        self.offers.setMaximumHeight(10 * ROW_HEIGHT + 2)
        self.finder = ParentFinder(workspace, self.offers)
        self.finder.setPlaceholderText("/  Find any other parent by number or words")
        self.confirm = self._button("Confirm (Enter)", self.decide, "primary")
        choices = [
            self._button(f"{title} ({title[0]})", partial(self.decide, relation))
            for relation, title in wording.RELATIONS.items()
        ]
        pair = row(
            (card(self._parent_heading, (self.parent_text, 1)), 1),
            (card(self._heading, (self.comment_text, 1), self.editor), 1),
            spacing=12,
        )
        verdict = row(
            (column(self.proposal, self.remarks, spacing=0), 1),
            self.confirm,
            *choices,
            self._button("Skip (Space)", self._skip),
            spacing=6,
        )
        self._finished = label("Nothing is left to review here.", "title")
        self._finished.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._finished)
        self._stack.addWidget(
            holding(
                column((pair, 4), verdict, row((self.finder, 1), (self.note, 1)), (self.offers, 3))
            )
        )
        top = row(self.order, self.scope, 8, (self._bar, 1), self.left)
        self.setLayout(column(top, self._stack, margin=12))
        for unfocused in (self.offers, self.parent_text, self.comment_text):
            unfocused.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for choice in (self.order, self.scope):
            choice.activated.connect(self._restart)
        for finished in (self.editor.done, self.note.done, self.finder.escaped):
            finished.connect(self._take_keys)
        self.finder.returnPressed.connect(lambda: self._choose(self.offers.current))
        self.offers.clicked.connect(lambda: self._choose(self.offers.current))
        workspace.thread_changed.connect(self._follow_thread)
        self._is_moving = False
        self._proposed_parent = ""

    def _button(self, text: str, run: Callable[[], object], style: str = "") -> QPushButton:
        result = button(text, run, style)
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return result

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # Not when the window is merely restored.
            self._restart()

    def _restart(self) -> None:
        self.reviewer.order = Order(self.order.currentText())
        self.reviewer.only_thread = self.workspace.thread.id if self.scope.currentIndex() else None
        self._move(self.reviewer.advance)

    def _follow_thread(self) -> None:
        """Choosing a thread in the list reviews that one."""
        if self.isVisible() and not self._is_moving:
            scope, self.reviewer.only_thread = self.scope.currentIndex(), self.workspace.thread.id
            self.reviewer.advance()
            self.reviewer.only_thread = self.workspace.thread.id if scope else None
            self._move(lambda: None)

    def follow_selection(self) -> None:
        node, thread_id = self.workspace.node, self.workspace.thread.id
        if node and not self._is_moving and (thread_id, node.id) != self.reviewer.place:
            self._move(partial(self.reviewer.go_to, (thread_id, node.id)))

    def decide(self, relation: Relation | None = None) -> None:
        self.workspace.leaving.emit()
        if self.reviewer.place and self.workspace.correct(
            lambda _: self.reviewer.decision(relation)
        ):
            self._move(self.reviewer.advance)

    def _skip(self) -> None:
        self._move(self.reviewer.skip)

    def _move(self, step: Callable[[], None]) -> None:
        self._is_moving = True
        self.workspace.leaving.emit()
        step()
        if place := self.reviewer.place:
            self._proposed_parent = self.reviewer.parent
            self.workspace.show_thread(place[0])
        self.workspace.select(place[1] if place else None)
        self._is_moving = False
        self._take_keys()

    def _choose(self, parent: str | None) -> None:
        if parent and self.reviewer.place:
            self.reviewer.parent = parent
            self._take_keys()

    def _take_keys(self) -> None:
        self.finder.clear()
        self.setFocus()
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, offers = event.key(), self.reviewer.offers
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.decide()
        elif key == Qt.Key.Key_Space:
            self._skip()
        elif key == Qt.Key.Key_Slash:
            self.finder.setFocus()
        elif key == Qt.Key.Key_Escape:
            self._choose(self._proposed_parent)
        elif 0 <= key - Qt.Key.Key_0 < len(offers):
            self._choose(offers[key - Qt.Key.Key_0])
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        reviewer, workspace = self.reviewer, self.workspace
        if self._is_moving or (reviewer.place and reviewer.place[0] != workspace.thread.id):
            return
        if reviewer.place and not self._is_current():
            is_there = reviewer.place[1] in workspace.graph.nodes
            self._move(partial(reviewer.go_to, reviewer.place) if is_there else reviewer.advance)
            return
        left, threads = reviewer.left(), workspace.project.threads
        count = sum(map(len, left.values()))
        total = sum(
            len(workspace.project.graph(i).nodes)
            for i in threads
            if reviewer.only_thread in (None, i)
        )
        self.left.setText(
            f"{counted(count, 'link')} left" + f" in {len(left)} threads" * (len(left) > 1)
        )
        self._bar.setRange(0, max(total, 1))
        self._bar.setValue(total - count)
        self._stack.setCurrentIndex(bool(reviewer.place))
        if reviewer.place:
            self._show_pair()

    def _is_current(self) -> bool:
        """A parse, a merge or an undo may have changed the link under review."""
        graph, reviewer = self.workspace.graph, self.reviewer
        assert reviewer.place
        return (
            all(i in graph.children for i in (reviewer.place[1], reviewer.parent, *reviewer.offers))
            and reviewer.node.link.parent == self._proposed_parent
        )

    def _show_pair(self) -> None:
        reviewer, view = self.reviewer, self.workspace.view
        node, parent, proposed = reviewer.node, reviewer.parent, reviewer.proposed
        self._parent_heading.setText(f"PARENT · {wording.byline(view, parent)}")
        self._heading.setText(f"COMMENT · {wording.byline(view, node.id)}")
        self.parent_text.show_text(wording.full_text(view, parent))
        self.comment_text.show_node(self.workspace, node.id)
        self.confirm.setEnabled(bool(proposed))
        question = f"How does it answer {wording.number(view, parent)}?"
        self.proposal.setText(wording.link(view, node.link).capitalize() if proposed else question)
        self.proposal.setStyleSheet(
            f"color: {self.workspace.theme.of_relation(proposed)}" * bool(proposed)
        )
        below = view.shown.branch_sizes[node.id]
        remarks = (
            wording.confidence(node) * bool(proposed),
            f"{counted(below, 'reply', 'replies')} below"
            * bool(below and proposed is not Relation.NONE),
            "its parent is set aside" * (parent in view.shown.set_aside),
            wording.state(view, node).removesuffix("unsure").removesuffix(" · "),
        )
        self.remarks.setText(" · ".join(filter(None, remarks)))
        if not self.finder.text():
            self.offers.show_rows([Row(i, lead=str(key)) for key, i in enumerate(reviewer.offers)])
            if parent in reviewer.offers and not proposed:
                self.offers.selectRow(reviewer.offers.index(parent))
