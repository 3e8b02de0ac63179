"""How a run of learning ends: with a version, which is adopted only if it did better."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from mootmap.core.engines import parsing, running
from mootmap.core.engines.parsing import Filled, Options, Task, Tree
from mootmap.core.graph import Graph, Node
from mootmap.core.learning.lessons import Lesson, reviewed_links, reviewed_summaries
from mootmap.core.models import versions
from mootmap.core.models.versions import STAGED, Comparison, Version
from mootmap.core.progress import Progress
from mootmap.core.store.project import Project


@dataclass(frozen=True)
class Outcome:
    version: Version
    comparison: Comparison

    def adopt(self) -> None:
        if self.comparison.is_better:
            versions.set_default(self.version, self.version.engine)

    def __str__(self) -> str:
        is_better = self.comparison.is_better
        fate = (
            "is the new default"
            if is_better
            else "was not shown to be better, so the default stays"
        )
        return f"Model version {self.version.id} {fate}. {self.comparison}"


def rival_for(engine: str, held_out: Sequence[Lesson]) -> tuple[Version | None, list[Lesson]]:
    """No model is scored on a thread that it was trained on."""
    for rival in (versions.default(engine), versions.SHIPPED if engine == STAGED else None):
        if unseen := [
            lesson for lesson in held_out if not (rival and rival.has_seen(lesson.thread))
        ]:
            return rival, unseen
    return None, []


def conclude(
    folder: Path,
    record: dict[str, Any],
    taught: Sequence[Lesson],
    start: Version | None,
    comparison: Comparison,
) -> Outcome:
    """Stores the files in `folder` as a version."""
    versions.write_seen(folder, (lesson.thread for lesson in taught), start)
    data = {
        "threads": [lesson.thread.id for lesson in taught],
        "links": sum(len(reviewed_links(lesson)) for lesson in taught),
        "summaries": sum(len(reviewed_summaries(lesson)) for lesson in taught),
    }
    about = {**record, "start": start and start.id, "data": data, "held_out": asdict(comparison)}
    return Outcome(versions.add(versions.describe(folder, about)), comparison)


def redrawing(project: Project, version: Version) -> list[Task]:
    """The threads that its engine drew. Their summaries stay unless the writer changed."""
    drawn = {i: g for i in project.threads if (g := project.prediction(i)) and g.is_complete}
    drawn = {i: g for i, g in drawn.items() if f", {version.engine}" in (g.model or "")}
    writers = {
        v.file(versions.SUMMARIES).read_bytes() for v in (version, versions.default() or version)
    }
    keeps = version.engine == STAGED and len(writers) == 1
    return [
        replace(task, unfinished=None, summarised=drawn[task.thread.id] if keeps else None)
        for task in running.project_tasks(project, list(drawn))
    ]


def redraw(tasks: Sequence[Task], options: Options) -> Iterator[Progress | dict[str, Graph]]:
    """For a Job. The last event holds every graph, so that they can change in one swap."""
    trees: dict[str, Graph] = {}
    nodes: dict[str, list[Node]] = {task.thread.id: [] for task in tasks}
    for event in parsing.run(tasks, replace(options, remembers=True)) if tasks else ():
        if isinstance(event, Tree):
            trees[event.thread] = event.graph
        elif isinstance(event, Filled):
            nodes[event.thread] += event.nodes
        elif isinstance(event, Progress):
            yield event
    yield {i: tree.with_nodes(nodes[i]) for i, tree in trees.items()}
