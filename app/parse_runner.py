"""Runs a parse beside the window, and feeds its results to the project as they come."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from queue import SimpleQueue
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from mootmap.app.job_runner import start_reading
from mootmap.app.workspace import Workspace
from mootmap.core.engines import running
from mootmap.core.engines.parsing import Event, Filled, Focus, Options, Tree
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Node
from mootmap.core.jobs import Job
from mootmap.core.progress import Notice, Progress

TICK_MILLISECONDS = 100
BUSY_SECONDS = 0.04
"""How long one tick may spend on saving before the window gets a turn."""


class ParseRunner(QObject):
    running_changed = Signal()
    progressed = Signal(object)
    noticed = Signal(str)
    model_ready = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._job: Job[Event] | None = None
        self._timer = QTimer(self, interval=TICK_MILLISECONDS)
        self._timer.timeout.connect(self._take_events)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, thread_ids: Sequence[str], options: Options) -> None:
        self._workspace.leaving.emit()
        self._job = running.project_job(self._workspace.project, thread_ids, options)
        self._thread_ids, self._has_trees = thread_ids, False
        self._events: SimpleQueue[Event | MootmapError | None] = SimpleQueue()
        self._reader = start_reading(self._job, self._events.put)
        self._timer.start()
        self.running_changed.emit()
        self.progressed.emit(Progress("Starting"))

    def focus(self, thread_id: str, node_ids: Iterable[str]) -> None:
        if self._job:
            self._job.send(Focus(thread_id, frozenset(node_ids)))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._finish()

    def _take_events(self) -> None:
        try:
            ending = self._record_waiting()
        except MootmapError as error:
            ending = error
        if ending:
            self.cancel()
        if isinstance(ending, MootmapError):
            self._workspace.failed.emit(ending)

    def _record_waiting(self) -> MootmapError | bool:
        """Returns True, or the failure, once the job is over."""
        filled: defaultdict[str, list[Node]] = defaultdict(list)
        deadline, project = monotonic() + BUSY_SECONDS, self._workspace.project
        ending: MootmapError | bool = False
        notices = []
        while not ending and not self._events.empty() and monotonic() < deadline:
            match self._events.get():
                case Tree() as tree:
                    running.record(project, tree)
                    self.progressed.emit(Progress("Parsing"))
                    filled[tree.thread] = []
                case Filled(thread_id, nodes):
                    filled[thread_id] += nodes
                case Progress() as progress:
                    self.progressed.emit(progress)
                case Notice(text):
                    notices.append(text)
                case error:
                    ending = error or True
        for thread_id, nodes_done in filled.items():
            running.record(project, Filled(thread_id, tuple(nodes_done)))
        if filled:
            self._workspace.announce(filled)
            if not self._has_trees:
                self._has_trees = True
                self.model_ready.emit()
        if notices:  # After model_ready, which clears what was said before.
            self.noticed.emit(" ".join(notices))
        return ending

    def _finish(self) -> None:
        self._reader.join()
        self._timer.stop()
        self._job = None
        self._workspace.project.stop_predicting()
        self._workspace.announce(self._thread_ids)
        self.running_changed.emit()
