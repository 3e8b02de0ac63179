"""The selected comment beside its parent, and the controls that correct it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from mootmap.app import wording
from mootmap.app.panels.text_boxes import Reading, note_box, summary_box
from mootmap.app.widgets import ElidedLabel, button, column, holding, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.graph import ONE_BY_ONE, Node

HINT = (
    "Select a comment to read it beside its parent. Drag a card onto another to attach it there.\n"
    "Ctrl+K finds any command, and F1 lists the keys."
)


class Inspector(QStackedWidget):
    commanded = Signal(str)
    """The id of a command in the window's table."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._parent_heading, self._heading, self._summary_heading, self._link_heading = (
            ElidedLabel(style="heading") for _ in range(4)
        )
        self.parent_text, self.comment_text = Reading("Parent comment"), Reading("Comment")
        self.editor, self.note = summary_box(workspace), note_box(workspace)
        self.editor.setMinimumHeight(44)
        self.relation_buttons = {
            r: self._button(title, r) for r, title in wording.RELATIONS.items()
        }
        self.flag, self.pin = self._button("Flag", "flag"), self._button("Pin", "pin")
        for each in (*self.relation_buttons.values(), self.flag, self.pin):
            each.setCheckable(True)
        self.confirm_link = named(self._button("Confirm", "confirm"), "Confirm link")
        self.confirm_summary = named(self._button("Confirm", "confirm-summary"), "Confirm summary")
        self.quality = ElidedLabel(style="note")
        self.remarks = label(style="gold", wrap=True)
        self._link_controls = holding(
            column(
                row((self._link_heading, 1), self.confirm_link),
                row(*self.relation_buttons.values(), spacing=5),
                self.remarks,
                spacing=5,
            )
        )
        self._marks = holding(
            row((self.note, 1), self.flag, self.pin, self._button("History", "history"), spacing=5)
        )
        self._parent_column = holding(
            column(self._parent_heading, self.parent_text, self._marks, spacing=6)
        )
        decisions = holding(
            column(
                self._link_controls,
                row((self._summary_heading, 1), self.confirm_summary),
                self.editor,
                spacing=6,
            )
        )
        decisions.setMinimumWidth(330)
        hint = label(HINT, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(hint)
        self._details: QWidget = holding(
            row(
                (self._parent_column, 1),
                (holding(column(self._heading, self.comment_text, self.quality, spacing=6)), 1),
                (decisions, 1),
                margin=12,
                spacing=20,
            )
        )
        self.addWidget(self._details)
        workspace.selection_changed.connect(self._refresh)
        workspace.graph_changed.connect(self._refresh)
        workspace.display_changed.connect(self._refresh)

    def _button(self, title: str, command: str) -> QPushButton:
        result = button(title, partial(self._command, command), "small")
        # They have keys of their own. With the focus, they would take those meant for the tree.
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return result

    def _command(self, command: str) -> None:
        self.commanded.emit(str(command))
        self._refresh()

    def _refresh(self) -> None:
        workspace, node = self._workspace, self._workspace.node
        self.setCurrentIndex(int(workspace.selected is not None))
        for widget in (self._parent_column, self._link_controls, self.confirm_summary):
            widget.setVisible(node is not None)
        self.quality.setText(scores := wording.scores(workspace.view, node) if node else "")
        self.quality.setToolTip(
            f"{scores}\nThe argument is underlined, and the analysis is tinted."
        )
        self.quality.setVisible(bool(scores))
        if node:
            self._show_texts(node)
            self._show_decisions(node)
        else:
            self._heading.setText("AS IMPORTED")
            self.comment_text.show_text(
                f"{workspace.thread.topic}\n\n{workspace.thread.opening}".strip()
            )
            self._summary_heading.setText("TOPIC: THE CLAIM THAT STANCES ARE FOR OR AGAINST")

    def _show_texts(self, node: Node) -> None:
        view = self._workspace.view
        self._parent_heading.setText(f"PARENT · {wording.byline(view, node.link.parent)}")
        self.parent_text.show_text(wording.full_text(view, node.link.parent))
        self._heading.setText(
            f"COMMENT · {wording.byline(view, node.id)} · {view.standings[node.id].lower()}"
        )
        self.comment_text.show_node(self._workspace, node.id)

    def _show_decisions(self, node: Node) -> None:
        workspace, count = self._workspace, len(self._workspace.selected_nodes)
        about = wording.REVIEWS[node.link_review] if node.link_review else wording.confidence(node)
        heading = (
            ("LINK", about) if count == 1 else (f"{count:,} LINKS", "decided together, in bulk")
        )
        self._link_heading.setText(" · ".join(filter(None, heading)))
        for relation, each in self.relation_buttons.items():
            each.setChecked(relation is node.link.relation)
        self.flag.setChecked(node.flagged)
        self.pin.setChecked(node.pinned)
        is_open = node.link_review not in ONE_BY_ONE or node.conflicts
        self.confirm_link.setEnabled(bool(count > 1 or (node.link.relation and is_open)))
        self.confirm_summary.setEnabled(
            bool(node.summary and (not node.summary_review or node.conflicts))
        )
        self._summary_heading.setText(
            " · ".join(
                filter(None, ("SUMMARY", "a quotation" if node.quoted else "", node.summary_review))
            )
        )
        remarks = list(node.conflicts)
        gold = workspace.gold.nodes.get(node.id) if workspace.gold else None
        if gold and workspace.compares_with_gold:
            remarks.append(f"Gold: {wording.link(workspace.view, gold.link)}")
        self.remarks.setText(". ".join(remarks)[:400])
        self.remarks.setVisible(bool(remarks))
