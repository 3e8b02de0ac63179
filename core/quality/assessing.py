"""Has threads assessed in a child process."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.jobs import Job
from mootmap.core.models import catalog
from mootmap.core.models.cpu import on_every_core
from mootmap.core.progress import Listener, Notice, Progress, results
from mootmap.core.quality.assessment import Assessment, Subject
from mootmap.core.store.project import Project

TASK = "Scoring quality"
Assessed = tuple[bytes, Assessment]


def unassessed(views: Iterable[Discussion]) -> dict[bytes, Subject]:
    """Scores that came in a file count as missing, since the text may have been edited there."""
    return {
        key: Subject(view.shown.topic, view.texts.by_id[i].text, view.shown.nodes[i].claim)
        for view in views
        for i, key in view.assessment_keys.items()
        if i not in view.assessments or not view.assessments[i].meaning
    }


def run(
    subjects: Mapping[bytes, Subject], adjustment: Sequence[float] = (), offline: bool = True
) -> Iterator[Assessed | Progress | Notice]:
    """For a Job."""
    from mootmap.core.quality import parts
    from mootmap.core.quality.scorer import Scorer

    yield from catalog.prepare_scorer(offline)
    scorer = Scorer(adjustment)

    def assessed(subject: Subject) -> Assessment:
        split = parts.split(subject.text, subject.topic, subject.claim)
        return scorer.assess(subject.topic, split.argument, split.analysis)

    for done, found in enumerate(
        zip(subjects, on_every_core(assessed, subjects.values()), strict=True), 1
    ):
        yield found
        yield Progress(TASK, done, len(subjects))


def assess(
    discussions: Sequence[Discussion], offline: bool = False, listen: Listener | None = None
) -> list[Discussion]:
    """The discussions, each node with its quality and relevance."""
    job = Job(run, unassessed(replace(d, assessments={}) for d in discussions), (), offline)
    known = dict(results(job, listen))
    return [discussion.assessed_by(known) for discussion in discussions]


def assess_project(project: Project, offline: bool = False, listen: Listener | None = None) -> None:
    views = (project.view(i).assessed_by(project.assessments) for i in project.threads)
    if subjects := unassessed(views):
        job = Job(run, subjects, project.scorer_adjustment, offline)
        project.add_assessments(dict(results(job, listen)))
