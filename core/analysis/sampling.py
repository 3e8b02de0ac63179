"""Each side's share of a thread, corrected by a random sample: prediction-powered inference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import sqrt
from statistics import fmean

from mootmap.core.corrections.changes import setting
from mootmap.core.discussion import Discussion, Standing
from mootmap.core.edits import Action, Field, Mode, latest
from mootmap.core.store.project import Project
from mootmap.core.thread import content_id

SAMPLE = 50
LABELS = ("For", "Against", "Neither")
_Z = 1.96


@dataclass(frozen=True)
class Share:
    model: float
    estimate: float
    low: float
    high: float


def share(predicted: Sequence[bool], truth: Sequence[bool]) -> Share:
    """`predicted` covers everyone, in random order; `truth` covers the first of them.

    The prediction is weighted by how well it fits the sample, so a poor model does no harm.
    """
    size, n = len(predicted), len(truth)
    pairs = list(zip(predicted, truth, strict=False))
    # One imaginary comment of each kind keeps a sample without errors from seeming certain.
    padded = [*pairs, (False, False), (False, True), (True, False), (True, True)]
    weight = max(0.0, fmean(y for f, y in padded if f) - fmean(y for f, y in padded if not f))
    model = fmean(predicted)
    estimate = weight * model + fmean(y - weight * f for f, y in pairs)
    errors = [y - weight * f for f, y in padded]
    variance = fmean(e * e for e in errors) - fmean(errors) ** 2
    margin = _Z * sqrt(variance / n * (size - n) / max(size - 1, 1)) + (n < size) * 0.5 / size
    # The labels that were seen bound the share for certain.
    least, most = sum(truth) / size, (sum(truth) + size - n) / size
    low, middle, high = (min(max(estimate + d, least), most) for d in (-margin, 0, margin))
    return Share(model, middle, low, high)


class SpotCheck:
    """The order is fixed by the comments' ids, so a check can be resumed but not redrawn."""

    def __init__(self, project: Project, thread_id: str) -> None:
        thread, self._topic = project.threads[thread_id], project.graph(thread_id).topic
        self.order = sorted(
            thread.by_id.keys() - thread.blank, key=lambda i: content_id(f"{thread_id} {i}")
        )
        checks = latest(project.visible_edits(thread_id), Field.CHECK)
        # A label says nothing about another claim.
        self.labels = {
            i: edit.change.value["standing"]
            for i, edit in checks.items()
            if edit.change.value["topic"] == self._topic
        }
        self.checked = list(takewhile(self.labels.__contains__, self.order))
        # Not the corrected graph: a sampled comment that was then corrected would hide an error.
        self._predicted: Mapping[str, Standing] = Discussion(
            thread, project.base(thread_id)
        ).standings

    @property
    def next(self) -> str | None:
        return next(iter(self.order[len(self.checked) :]), None)

    def label(self, comment_id: str, standing: str) -> Action:
        change = setting(comment_id, Field.CHECK, standing=standing, topic=self._topic)
        return Action("Label a random comment", (change,), Mode.BLIND)

    def shares(self) -> dict[str, Share]:
        """Of the comments that have text. Empty until the sample is whole."""
        if not self.order or len(self.checked) < min(SAMPLE, len(self.order)):
            return {}
        predicted = [p if (p := self._predicted[i]) in LABELS else "Neither" for i in self.order]
        return {
            side: share(
                [p == side for p in predicted], [self.labels[i] == side for i in self.checked]
            )
            for side in LABELS
        }
