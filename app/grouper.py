"""Groups the repeated points of the thread on show, beside the window."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from mootmap.app.background import Background
from mootmap.app.workspace import Workspace
from mootmap.core.analysis import grouping
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.analysis.grouping import Grouped
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog


class Grouper(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._background = workspace, Background(self)
        self._embeddings = Embeddings()
        self._asked: Discussion | None = None
        self._result: tuple[Discussion, Grouped] | None = None
        self._background.done.connect(self._receive)

    @property
    def has_model(self) -> bool:
        return catalog.EMBEDDER.is_downloaded

    def groups(self) -> Grouped | None:
        """None while they are being worked out; `changed` follows."""
        view = self._workspace.view
        if self._result and self._result[0].shown is view.shown:
            return self._result[1]
        if not self._asked or self._asked.shown is not view.shown:
            self._asked = view
            QTimer.singleShot(0, self, partial(self._start, self.has_model))  # After the painting.
        return None

    def download(self) -> None:
        self._result = None
        self._start(True)
        self.changed.emit()

    def stop(self) -> None:
        self._embeddings.cancel()
        self._background.stop()

    def _start(self, by_meaning: bool) -> None:
        self._asked = self._workspace.view
        self._background.run(partial(self._group, self._asked, by_meaning))

    def _group(
        self, view: Discussion, by_meaning: bool
    ) -> tuple[Discussion, Grouped, MootmapError | None]:
        try:
            return view, grouping.groups(view, self._embeddings if by_meaning else None), None
        except MootmapError as error:
            return view, grouping.groups(view, None), error

    def _receive(self, result: tuple[Discussion, Grouped, MootmapError | None]) -> None:
        view, groups, error = result
        self._result = view, groups
        if error:
            self._workspace.failed.emit(error)
        self.changed.emit()
