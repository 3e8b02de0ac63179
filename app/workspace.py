"""An open project and where the user is in it. Panels act through it and follow its signals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from mootmap.app.theme import Theme
from mootmap.core import corrections
from mootmap.core.analysis.filters import Filter
from mootmap.core.discussion import Discussion
from mootmap.core.edits import Action, Edit
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Node
from mootmap.core.store.project import Project
from mootmap.core.thread import TOPIC, Thread


@dataclass
class Lens:
    """How one thread is being looked at, in every view of it."""

    root: str = TOPIC
    collapsed: set[str] = field(default_factory=set)
    filter: Filter = field(default_factory=Filter)


class Workspace(QObject):
    thread_changed = Signal()
    """Another thread is on show."""
    graph_changed = Signal()
    """The graph on show has changed."""
    project_changed = Signal(list)
    """The ids of the threads that have changed, on show or not."""
    selection_changed = Signal()
    folded = Signal(str)
    """The branch in focus, or what is collapsed, has changed at this node."""
    display_changed = Signal()
    """The theme, the search, the filter, the use of quality or the comparison with gold."""
    listing_requested = Signal()
    leaving = Signal()
    """Text that is being typed should be saved now."""
    failed = Signal(object)

    def __init__(self, project: Project, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self.project, self.theme = project, theme
        self.selection: list[str] = []
        self.compares_with_gold = self.sorts_by_quality = self.sizes_by_quality = False
        self.found: dict[str, list[str]] | None = None
        self._query = ""
        self._lenses: defaultdict[str, Lens] = defaultdict(Lens)
        last_edited = project.log.edits[-1].thread if project.log.edits else None
        self._thread_id = last_edited or next(iter(project.threads))

    @property
    def thread(self) -> Thread:  # type: ignore[override]
        return self.project.threads[self._thread_id]

    @property
    def view(self) -> Discussion:
        return self.project.view(self._thread_id)

    @property
    def graph(self) -> Graph:
        return self.project.graph(self._thread_id)

    @property
    def replies(self) -> Mapping[str, list[str]]:
        """Each node's children, in the order in which they are shown."""
        view = self.view
        if not self.sorts_by_quality:
            return view.shown.children
        return {
            i: view.strongest_first(ids) if ids[1:] else ids
            for i, ids in view.shown.children.items()
        }

    @property
    def gold(self) -> Graph | None:
        return None if self.project.is_blind else self.project.gold.get(self._thread_id)

    @property
    def lens(self) -> Lens:
        return self._lenses[self._thread_id]

    @property
    def selected(self) -> str | None:
        return self.selection[-1] if self.selection else None

    @property
    def node(self) -> Node | None:
        """The node selected last, unless that is the topic."""
        return self.graph.nodes.get(self.selected or "")

    @property
    def selected_nodes(self) -> list[str]:
        return [i for i in self.selection if i != TOPIC]

    # Looking

    def show_thread(self, thread_id: str) -> None:
        if thread_id != self._thread_id:
            self.leaving.emit()
            self._thread_id, self.selection = thread_id, []
            self._forget_missing()
            self.thread_changed.emit()
            self.selection_changed.emit()

    def select(self, node_id: str | None) -> None:
        self.select_all([node_id] if node_id else [])

    def select_all(self, node_ids: Sequence[str]) -> None:
        self.leaving.emit()
        self.selection = [i for i in node_ids if i in self.graph.children]
        self._reveal()
        self.selection_changed.emit()

    def toggle_selected(self, node_id: str) -> None:
        others = [i for i in self.selection if i != node_id]
        self.select_all(others if node_id in self.selection else [*others, node_id])

    def toggle_branch(self, node_id: str) -> None:
        if self.graph.children[node_id]:
            self.lens.collapsed ^= {node_id}
            self.folded.emit(node_id)
            if self.selected and node_id in self.graph.ancestors(self.selected):
                self.select(node_id)

    def focus_on(self, node_id: str) -> None:
        self.lens.root = node_id
        self.lens.collapsed.discard(node_id)
        self.folded.emit(node_id)
        if self.selected and node_id not in (self.selected, *self.graph.ancestors(self.selected)):
            self.select(node_id)

    def _reveal(self) -> None:
        if selected := self.selected:
            lens, above = self.lens, set(self.graph.ancestors(selected))
            is_outside = lens.root != selected and lens.root not in above
            if is_outside or lens.collapsed & above:
                lens.root = TOPIC if is_outside else lens.root
                lens.collapsed -= above
                self.folded.emit(lens.root)

    def set_filter(self, wanted: Filter) -> None:
        self.lens.filter = wanted
        self.display_changed.emit()

    def list_nodes(self, title: str, node_ids: Sequence[str]) -> None:
        """Show the comments behind a figure."""
        self.focus_on(TOPIC)
        self.set_filter(Filter(chosen=(title, frozenset(node_ids))))
        self.select_all(node_ids[:1])
        self.listing_requested.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.display_changed.emit()

    def compare_with_gold(self, on: bool) -> None:
        self.compares_with_gold = on
        self.display_changed.emit()

    def sort_by_quality(self, on: bool) -> None:
        self.sorts_by_quality = on
        self.folded.emit(self.lens.root)  # So that the root keeps its place.
        self.display_changed.emit()

    def size_by_quality(self, on: bool) -> None:
        self.sizes_by_quality = on
        self.display_changed.emit()

    def set_blind(self, on: bool) -> None:
        self.project.set_blind(on)
        self._lenses.clear()
        self.announce(self.project.threads)
        self.thread_changed.emit()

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

    # Editing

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
        if ids := self.selected_nodes:
            self.correct(lambda g: corrections.together([describe(g, i, *arguments) for i in ids]))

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
            is_lost = self._forget_missing()
            self.graph_changed.emit()
            self._reveal()
            if is_lost:
                self.selection_changed.emit()
        self.project_changed.emit(changed)
        if self._query:
            self.search(self._query)

    def _forget_missing(self) -> bool:
        """A merge or an undo can take nodes away. Returns whether any was selected."""
        present, before = self.graph.children, len(self.selection)
        self.selection = [i for i in self.selection if i in present]
        if self.lens.root not in present:
            self.lens.root = TOPIC
        return len(self.selection) < before
