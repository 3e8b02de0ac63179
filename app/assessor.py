"""Scores whatever lacks its quality and relevance, whenever nothing else is running."""

from time import monotonic

from PySide6.QtCore import QTimer

from mootmap.app.job_runner import JobRunner
from mootmap.app.parse_runner import ParseRunner
from mootmap.app.workspace import Workspace
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog
from mootmap.core.quality import assessing
from mootmap.core.quality.assessment import Assessment

SAVE_SECONDS = 5


class Assessor(JobRunner):
    def __init__(self, workspace: Workspace, *others: ParseRunner | JobRunner) -> None:
        super().__init__(workspace)
        self._others, self._saved = others, monotonic()
        self._unsaved: dict[bytes, Assessment] = {}
        self._is_paused = False
        """After a failure or a cancel, until it is asked for or a parse runs."""
        self._settled = QTimer(self, interval=400, singleShot=True)
        self._settled.timeout.connect(self._catch_up)
        self.reported.connect(self._collect)
        self.running_changed.connect(self._save)
        workspace.project_changed.connect(lambda: self._settled.start())
        workspace.thread_changed.connect(self._settled.start)
        for other in others:
            other.running_changed.connect(self._give_way)
        self._settled.start()

    def score_all(self) -> None:
        """It fetches the models if they are missing."""
        self._score(list(self._workspace.project.threads), offline=False)

    def stop(self) -> None:
        self.cancel()
        self._settled.stop()

    def _give_way(self) -> None:
        self.cancel()
        self._is_paused = False
        self._settled.start()

    def _catch_up(self) -> None:
        """Parsed threads, and the one on show if it has a whole graph."""
        project, shown = self._workspace.project, self._workspace.thread.id
        is_busy = self.is_running or any(other.is_running for other in self._others)
        if not (is_busy or self._is_paused or project.is_blind or catalog.scorer_downloads()):
            ids = [shown] * project.graph(shown).is_complete
            self._score(ids + [i for i in project.threads if project.is_parsed(i)], offline=True)

    def _score(self, thread_ids: list[str], offline: bool) -> None:
        project = self._workspace.project
        subjects = assessing.unassessed(map(project.view, thread_ids))
        self._is_paused = bool(subjects)
        if subjects:
            self.start(self._finish, assessing.run, subjects, project.scorer_adjustment, offline)

    def _finish(self, _: object) -> None:
        self._is_paused = bool(self._unsaved)
        self._settled.start()

    def _collect(self, event: object) -> None:
        if isinstance(event, tuple):
            self._unsaved[event[0]] = event[1]
            if monotonic() > self._saved + SAVE_SECONDS:
                self._save()

    def _save(self) -> None:
        self._saved = monotonic()
        if self._unsaved:
            try:
                changed = self._workspace.project.add_assessments(self._unsaved)
            except MootmapError as error:
                self._workspace.failed.emit(error)
            else:
                self._unsaved = {}
                self._workspace.announce(changed)
