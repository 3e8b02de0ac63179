"""An open project and where the user is in it. Panels act through it and follow its signals."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal

from mootmap.app.theme import Theme
from mootmap.core.edits import Action, Edit
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Node
from mootmap.core.store.project import Project
from mootmap.core.thread import TOPIC, Thread


class Workspace(QObject):
    thread_changed = Signal()
    """Another thread is on show."""
    graph_changed = Signal()
    """The graph on show has changed."""
    project_changed = Signal(list)
    """The ids of the threads that have changed, on show or not."""
    selection_changed = Signal()
    display_changed = Signal()
    """The theme, the search or the comparison with gold."""
    leaving = Signal()
    """Text that is being typed should be saved now."""
    failed = Signal(object)

    def __init__(self, project: Project, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self.project, self.theme = project, theme
        self.selected: str | None = None
        self.compares_with_gold = False
        self.found: dict[str, list[str]] | None = None
        self._query = ""
        last_edited = project.log.edits[-1].thread if project.log.edits else None
        self._thread_id = last_edited or next(iter(project.threads))

    @property
    def thread(self) -> Thread:  # type: ignore[override]
        return self.project.threads[self._thread_id]

    @property
    def graph(self) -> Graph:
        return self.project.graph(self._thread_id)

    @property
    def gold(self) -> Graph | None:
        return self.project.gold.get(self._thread_id)

    @property
    def node(self) -> Node | None:
        """The selected node, unless that is the topic."""
        return self.graph.nodes.get(self.selected or "")

    def show_thread(self, thread_id: str) -> None:
        if thread_id != self._thread_id:
            self.leaving.emit()
            self._thread_id, self.selected = thread_id, None
            self.thread_changed.emit()
            self.selection_changed.emit()

    def select(self, node_id: str | None) -> None:
        self.leaving.emit()
        self.selected = node_id
        self.selection_changed.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.display_changed.emit()

    def compare_with_gold(self, on: bool) -> None:
        self.compares_with_gold = on
        self.display_changed.emit()

    def search(self, query: str) -> None:
        self._query = query.strip()
        self.found = self.project.search(query) if self._query else None
        self.display_changed.emit()

    def next_match(self) -> None:
        found = (self.found or {}).items()
        hits = [(thread, node) for thread, nodes in found for node in nodes or [TOPIC]]
        here = self._thread_id, self.selected or ""
        if here in hits:
            ahead = hits[hits.index(here) + 1 :]
        else:
            ahead = [hit for hit in hits if hit[0] == self._thread_id]
        for thread, node in (ahead or hits)[:1]:
            self.show_thread(thread)
            self.select(node)

    def correct(self, describe: Callable[[Graph], Action]) -> bool:
        """Whether the edit was saved. If not, `failed` says why and nothing has changed."""
        try:
            self.project.apply(self._thread_id, describe(self.graph))
        except MootmapError as error:
            self.failed.emit(error)
            return False
        self.announce([self._thread_id])
        return True

    def correct_selected(self, describe: Callable[..., Action], *arguments: object) -> None:
        self.leaving.emit()
        if node := self.node:
            self.correct(lambda graph: describe(graph, node.id, *arguments))

    def undo(self) -> None:
        self._revisit(self.project.undo)

    def redo(self) -> None:
        self._revisit(self.project.redo)

    def _revisit(self, step: Callable[[], Edit | None]) -> None:
        self.leaving.emit()
        try:
            edit = step()
        except MootmapError as error:
            self.failed.emit(error)
            return
        if edit:
            self.announce([edit.thread])
            self.show_thread(edit.thread)
            self.select(edit.change.node)

    def announce(self, thread_ids: Iterable[str]) -> None:
        changed = list(thread_ids)
        if self._thread_id in changed:
            self.graph_changed.emit()
        self.project_changed.emit(changed)
        if self._query:
            self.search(self._query)
