"""Proposes one thread's debates, beside the window."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from mootmap.app.background import Background
from mootmap.core.analysis import subjects
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.analysis.debates import Split
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError


class DebateFinder(QObject):
    progressed = Signal(object)
    found = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject, source: Discussion) -> None:
        super().__init__(parent)
        self._source, self._embeddings = source, Embeddings()
        self._background = Background(self)
        self._background.done.connect(self._receive)

    def start(self, detail: int) -> None:
        """It fetches the model if that is missing."""
        self._background.run(partial(self._propose, detail))

    def stop(self) -> None:
        self._embeddings.cancel()
        self._background.stop()

    def _propose(self, detail: int) -> Split | MootmapError:
        try:
            split = subjects.propose(self._source, self._embeddings, detail, self.progressed.emit)
        except MootmapError as error:
            return error
        for place in range(len(split.debates)):
            split.arguing(place)  # Remembered, so that the window need not read the comments.
        return split

    def _receive(self, result: Split | MootmapError) -> None:
        if isinstance(result, MootmapError):
            self.failed.emit(str(result))
        elif not self._background.is_busy:  # Else a later request has overtaken it.
            self.found.emit(result)
