"""Starts a parse in a child process, and puts its results into a project or a list."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.engines.journal import Journal
from mootmap.core.engines.parsing import Event, Filled, Options, Task, Tree, run
from mootmap.core.graph import Graph, Node
from mootmap.core.jobs import Job
from mootmap.core.models.catalog import Models, scorer_downloads
from mootmap.core.progress import Listener, results
from mootmap.core.quality import assessing
from mootmap.core.reshaping import by_comment
from mootmap.core.store.project import Project


def parse(
    discussions: Sequence[Discussion],
    options: Options | None = None,
    listen: Listener | None = None,
) -> list[Discussion]:
    """Predict a graph for each thread. A graph that came with it is not looked at.

    Interrupted and called again, it resumes.
    """
    # Threads from several files may share an id, so the job knows them by their place.
    threads = [replace(d.thread, id=str(place)) for place, d in enumerate(discussions)]
    options = options or Options()
    journal = Journal(threads, options)
    earlier = journal.unfinished()
    tasks = [Task(thread, unfinished=earlier.get(thread.id)) for thread in threads]
    trees: dict[str, Graph] = {}
    nodes: dict[str, list[Node]] = {task.thread.id: [] for task in tasks}
    for event in results(Job(run, tasks, options), listen):
        if isinstance(event, Tree):
            trees[event.thread] = event.graph
        elif isinstance(event, Filled):
            nodes[event.thread] += event.nodes
            journal.add(event, trees[event.thread].model)

    parsed = [
        Discussion(d.thread, trees[i].with_nodes(nodes[i]))
        for d, i in zip(discussions, nodes, strict=True)
    ]
    parsed = assessing.assess(parsed, listen=listen) if _scores(options) else parsed
    journal.finish()
    return parsed


def _scores(options: Options) -> bool:
    """The scorer comes with the default model, and is never fetched for another."""
    return options.quality and not scorer_downloads()


def project_job(project: Project, thread_ids: Sequence[str], options: Options) -> Job[Event]:
    """Pass each of its events to `record`, and call `project.stop_predicting` when it ends."""
    return Job(run, project_tasks(project, thread_ids), replace(options, remembers=True))


def project_tasks(project: Project, thread_ids: Sequence[str]) -> list[Task]:
    tasks = []
    for i in thread_ids:
        graph = by_comment(project.graph(i))
        fixed = {node.id: node.link.parent for node in graph.nodes.values() if node.link_review}
        tasks.append(
            Task(
                replace(project.threads[i], topic=graph.topic),
                fixed,
                project.unfinished_prediction(i),
            )
        )
    return tasks


def record(project: Project, event: Tree | Filled) -> None:
    if isinstance(event, Tree):
        project.start_prediction(event.thread, event.graph)
    else:
        project.fill_prediction(event.thread, event.nodes)


def parse_project(
    project: Project, options: Options | None = None, listen: Listener | None = None
) -> None:
    """Predict every thread of a project. Its edits stay in force."""
    try:
        for event in project_job(project, list(project.threads), options or Options()):
            if isinstance(event, Tree | Filled):
                record(project, event)
            elif listen:
                listen(event)
    finally:
        project.stop_predicting()
    if _scores(options or Options()):
        assessing.assess_project(project, listen=listen)


def model_path(options: Options | None = None, listen: Listener | None = None) -> Path:
    """The GGUF file that a parse would use, fetched and made if need be."""
    options = options or Options()
    models = Models.chosen(options.model)
    for event in Job(models.prepare, options.offline):
        if listen:
            listen(event)
    return models.gguf
