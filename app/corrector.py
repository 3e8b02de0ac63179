"""The commands that act on the selection, with the questions that some of them ask."""

from typing import TYPE_CHECKING

from mootmap.app import wording
from mootmap.app.dialogs import nodes as dialogs
from mootmap.core import corrections
from mootmap.core.graph import Relation
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC

if TYPE_CHECKING:
    from mootmap.app.panels.workbench import Workbench


class Corrector:
    def __init__(self, bench: "Workbench") -> None:
        self._bench, self._workspace = bench, bench.workspace
        self._node = bench.workspace.selected or TOPIC
        self._nodes = bench.workspace.selected_nodes

    def relate(self, relation: Relation) -> None:
        if self._bench.page is self._bench.review:
            self._bench.review.decide(relation)
        else:
            self._workspace.correct_selected(corrections.relate, relation)

    def flip(self) -> None:
        self._workspace.correct_selected(corrections.flip)

    def confirm(self) -> None:
        if self._bench.page is self._bench.review:
            self._bench.review.decide()
        elif len(self._nodes) > 1:
            self._workspace.correct(lambda graph: corrections.confirm_all(graph, self._nodes))
        else:
            self._workspace.correct_selected(corrections.confirm_link)

    def confirm_summary(self) -> None:
        """Only the one on show."""
        self._workspace.correct(lambda graph: corrections.confirm_summary(graph, self._node))

    def confirm_branch(self) -> None:
        self._workspace.correct(lambda graph: corrections.confirm_branch(graph, self._node))

    def confirm_above(self) -> None:
        dialog = dialogs.ConfirmAboveDialog(self._bench, self._workspace.graph)
        if dialog.ask():
            self._workspace.correct(
                lambda g: corrections.confirm_above(g, dialog.percent.value() / 100)
            )

    def flag(self) -> None:
        on = not self._workspace.graph.nodes[self._node].flagged
        self._workspace.correct(lambda graph: corrections.set_flag(graph, self._nodes, on))

    def pin(self) -> None:
        on = not self._workspace.graph.nodes[self._node].pinned
        self._workspace.correct(lambda graph: corrections.set_pin(graph, self._nodes, on))

    def edit_topic(self) -> None:
        if self._bench.inspector.isHidden():
            self._bench.show_page("Tree")
        self._workspace.select(TOPIC)
        self._bench.inspector.editor.edit()

    def move(self) -> None:
        self._attach(f"Move {self._name(self._nodes)} under…", self._nodes)

    def move_replies(self) -> None:
        replies = self._workspace.graph.children[self._node]
        self._attach(f"Move the replies to {self._name([self._node])} under…", replies)

    def _attach(self, title: str, moving: list[str]) -> None:
        dialog = dialogs.MoveDialog(self._bench, self._workspace, title, moving)
        if dialog.ask() and (parent := dialog.list.current):
            self._workspace.correct(
                lambda g: corrections.attach_all(g, moving, parent, dialog.relation)
            )

    def add_claim(self) -> None:
        dialog = dialogs.ClaimDialog(self._bench, self._name([self._node]))
        if dialog.ask():
            action = corrections.add_claim(
                self._workspace.graph, self._node, dialog.relation, dialog.text.text()
            )
            if self._workspace.correct(lambda _: action):
                self._workspace.select(action.changes[0].node)

    def split(self) -> None:
        workspace = self._workspace
        (source,) = workspace.graph.nodes[self._node].origins
        text = workspace.thread.by_id[source.comment].text[source.start : source.end]
        dialog = dialogs.SplitDialog(self._bench, text, workspace.theme.highlight)
        if dialog.ask():
            offset = source.start + dialog.offset
            workspace.correct(lambda g: corrections.split(g, workspace.thread, self._node, offset))

    def merge(self) -> None:
        self._workspace.correct(lambda graph: corrections.merge(graph, self._nodes))

    def unmerge(self) -> None:
        edits = self._workspace.project.visible_edits(self._workspace.thread.id)
        self._workspace.correct(lambda _: corrections.unmerge(edits, self._node))

    def history(self) -> None:
        dialogs.HistoryDialog(self._bench, self._workspace, self._node).ask()

    def sign_off(self) -> None:
        workspace = self._workspace
        action = corrections.sign_off(workspace.graph)
        text = (
            "The graph as it is now becomes the reference that this thread is scored against"
            + ", in place of the present one" * (workspace.thread.id in workspace.project.gold)
            + f". Later edits leave it as it is. {wording.provenance(workspace.graph)}."
        )
        if dialogs.QuestionDialog(self._bench, "Sign off as gold", text, "Sign off").ask():
            workspace.correct(lambda _: action)

    def _name(self, nodes: list[str]) -> str:
        return (
            wording.number(self._workspace.view, nodes[0])
            if len(nodes) == 1
            else counted(len(nodes), "comment")
        )
