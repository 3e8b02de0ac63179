"""A project at a glance: scores by thread and by model version, confusions, and progress."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mootmap.core import metrics
from mootmap.core.discussion import Discussion
from mootmap.core.graph import ONE_BY_ONE, Graph, Relation, Review
from mootmap.core.metrics import Scores
from mootmap.core.reshaping import by_comment
from mootmap.core.store.project import Project


@dataclass(frozen=True)
class Snapshot:
    """One thread, safe to read on another thread of the program."""

    view: Discussion
    gold: Graph | None
    prediction: Graph | None
    versions: list[Graph]


@dataclass(frozen=True)
class Dashboard:
    progress: dict[str, Counter[Review | None]]
    by_thread: dict[str, tuple[Scores, Scores]]
    """The model's, and the corrected graph's."""
    by_version: dict[str, Scores]
    shared_threads: int
    """Versions are compared on the gold threads that all of them parsed."""
    confusion: Counter[tuple[Relation, Relation]]
    """By true and predicted relation, where the parent was right."""
    wrong_parents: int


def snapshots(project: Project) -> list[Snapshot]:
    return [
        Snapshot(
            project.view(i), project.gold.get(i), project.prediction(i), project.predictions(i)
        )
        for i in project.threads
    ]


def dashboard(threads: Sequence[Snapshot]) -> Dashboard:
    progress, by_thread = {}, {}
    versions: defaultdict[str, dict[str, Scores]] = defaultdict(dict)
    confusion: Counter[tuple[Relation, Relation]] = Counter()
    wrong_parents = 0
    for thread in threads:
        view, gold, prediction = thread.view, thread.gold, thread.prediction
        nodes = view.shown.nodes.values()
        progress[view.thread.id] = Counter(
            n.link_review for n in nodes if n.id not in view.texts.blank
        )
        if not prediction or not prediction.is_complete:
            continue
        corrected = by_comment(view.shown)
        if gold and metrics.can_score(gold):
            by_thread[view.thread.id] = _score(gold, prediction), _score(gold, corrected)
            for version in thread.versions:
                versions[str(version.model)][view.thread.id] = _score(gold, version)
        reviewed = (n for n in corrected.nodes.values() if n.link_review in ONE_BY_ONE)
        for truth in gold.nodes.values() if gold else reviewed:
            guess = prediction.nodes.get(truth.id)
            if guess and guess.link.relation and truth.link.relation:
                if truth.link.parent == guess.link.parent or truth.link.relation is Relation.NONE:
                    confusion[truth.link.relation, guess.link.relation] += 1
                else:
                    wrong_parents += 1
    shared = [i for i in by_thread if all(i in scores for scores in versions.values())]
    by_version = {v: metrics.mean(s[i] for i in shared) for v, s in versions.items() if shared}
    return Dashboard(progress, by_thread, by_version, len(shared), confusion, wrong_parents)


def _score(gold: Graph, graph: Graph) -> Scores:
    return metrics.compare(gold, graph.limited_to(gold.nodes))
