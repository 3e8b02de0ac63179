"""Runs learning beside the window, and changes the predictions in one swap when it is done."""

from collections.abc import Callable

from mootmap.app.job_runner import JobRunner
from mootmap.app.parse_runner import ParseRunner
from mootmap.app.workspace import Workspace
from mootmap.core.engines.parsing import Options
from mootmap.core.graph import Graph
from mootmap.core.models import versions
from mootmap.core.models.versions import Version


class Learner(JobRunner):
    def __init__(self, workspace: Workspace, parser: ParseRunner) -> None:
        super().__init__(workspace)
        self._parser = parser

    def use(
        self, version: Version | None, engine: str, options: Options, then: Callable[[], None]
    ) -> None:
        """Makes a version the default, and draws the project's parsed threads again with it."""
        from mootmap.core.learning import outcome

        def swap(graphs: dict[str, Graph]) -> None:
            self._parser.cancel()
            self._workspace.project.add_predictions(graphs)
            self._workspace.announce(graphs)
            then()

        tasks = outcome.redrawing(self._workspace.project, version) if version else []
        versions.set_default(version, engine)
        model = options.model if engine == versions.STAGED and not options.server else None
        self.start(
            swap,
            outcome.redraw,
            tasks,
            Options(model, offline=True, version=version.id if version else None),
        )
