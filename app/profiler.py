"""Keeps the project's topic model, whose keywords are embedded beside the window."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from mootmap.app.background import Background
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog
from mootmap.core.quality import topics


class Profiler(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._background, self._embeddings = (
            workspace,
            Background(self),
            Embeddings(),
        )
        self._keywords = ""
        self._model: topics.Model | None = None
        self._background.done.connect(self._receive)

    def model(self) -> topics.Model | None:
        """None until the thread is scored and the keywords are embedded; `changed` follows."""
        workspace = self._workspace
        if not workspace.view.assessments or not catalog.EMBEDDER.is_downloaded:
            return None
        keywords = workspace.project.setting(topics.SETTING) or topics.standard()
        if keywords != self._keywords:
            self._keywords, self._model = keywords, None
            self._background.run(partial(self._build, keywords))
        return self._model

    def stop(self) -> None:
        self._embeddings.cancel()
        self._background.stop()

    def _build(self, keywords: str) -> topics.Model | MootmapError:
        try:
            return topics.Model(topics.read(keywords), self._embeddings)
        except MootmapError as error:
            return error

    def _receive(self, result: topics.Model | MootmapError) -> None:
        if isinstance(result, MootmapError):
            self._workspace.failed.emit(result)
        else:
            self._model = result
            self.changed.emit()
