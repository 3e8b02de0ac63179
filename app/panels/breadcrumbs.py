"""The way from the topic to the selected node. A click focuses on that branch."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from mootmap.app import wording
from mootmap.app.widgets import button, row
from mootmap.app.workspace import Workspace
from mootmap.core.thread import TOPIC

MOST = 5


class Breadcrumbs(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._path = workspace, [TOPIC]
        self.crumbs = [button("", partial(self._focus, place), "crumb") for place in range(MOST)]
        self.setLayout(row(None, *self.crumbs, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (workspace.selection_changed, workspace.graph_changed, workspace.folded):
            signal.connect(self._refresh)
        self._refresh()

    def _focus(self, place: int) -> None:
        self._workspace.focus_on(self._path[place])

    def _refresh(self) -> None:
        workspace = self._workspace
        end, root = workspace.selected or workspace.lens.root, workspace.lens.root
        whole = [end, *workspace.graph.ancestors(end)][::-1]
        ends = dict.fromkeys([TOPIC, root, *whole[::-1]])  # A long path keeps these first.
        kept = set(list(ends)[:MOST])
        self._path = [i for i in whole if i in kept]
        for crumb in self.crumbs[len(self._path) :]:
            crumb.hide()
        for place, (crumb, i) in enumerate(zip(self.crumbs, self._path, strict=False)):
            is_gap = place and workspace.graph.nodes[i].link.parent != self._path[place - 1]
            name = wording.number(workspace.view, i)
            crumb.setText(f"{'… ' * is_gap}›  {name}" if place else "Topic")
            crumb.setAccessibleName(f"Focus on {name}")
            crumb.setCheckable(i == root != TOPIC)
            crumb.setChecked(True)
            crumb.show()
