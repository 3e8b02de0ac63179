"""Refits the parent ranking and the relation calibration to lessons, and scores them on others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from math import log
from pathlib import Path

import numpy as np

from mootmap.core.engines import relations
from mootmap.core.engines.heads import Floats, Head
from mootmap.core.engines.judges import Judge
from mootmap.core.engines.pairs import LABELS
from mootmap.core.engines.parents import Ranker, Ranking, rank_parents
from mootmap.core.engines.quoting import with_quotations_marked
from mootmap.core.engines.verdicts import RememberingJudge
from mootmap.core.graph import Relation
from mootmap.core.learning.fitting import Choice, fit
from mootmap.core.learning.lessons import Lesson, reviewed_links
from mootmap.core.models.versions import ENCODER, Version

PARENT_PULL, RELATION_PULL = 15.0, 60.0
"""Towards the starting weights. With less, relations fit the quirks of the few threads seen."""
Scorer = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class Judged:
    question: relations.Question
    verdict: Floats
    truth: Relation

    def choice(self, weight: float = 1) -> Choice:
        target = np.eye(2, dtype=np.float32)[LABELS.index(self.truth)]
        return Choice(relations.features(self.question, self.verdict), target, weight)


def judged(lessons: Sequence[Lesson], judge: Judge) -> Iterator[Judged]:
    """Each reviewed link, asked as a parse with the true parent would ask it."""
    for lesson in lessons:
        thread, graph = with_quotations_marked(lesson.thread), lesson.shown
        mood = relations.mood_of(thread, graph, judge)
        for node in reviewed_links(lesson):
            asked = relations.question(thread, graph, node.id, mood)
            verdict = next(judge([(asked.comment, asked.target)]))
            yield Judged(asked, verdict, node.link.relation or Relation.NONE)


def ranked(
    lessons: Sequence[Lesson], score: Scorer, with_truth: bool = False
) -> Iterator[tuple[Ranking, str]]:
    """Each reviewed parent, with how a parse would rank it. A set-aside comment has no true one."""
    for lesson in lessons:
        truth = {
            n.id: n.link.parent
            for n in reviewed_links(lesson)
            if n.link.relation is not Relation.NONE
        }
        if truth and not lesson.thread.independent:
            thread = with_quotations_marked(lesson.thread)
            rankings = rank_parents(thread, score, truth if with_truth else {})
            yield from ((r, truth[r.comment]) for r in rankings if r.comment in truth)


def parent_choices(
    lessons: Sequence[Lesson], score: Scorer, with_truth: bool = False
) -> list[Choice]:
    return [
        Choice(
            r.features,
            np.array([c == parent for c in r.candidates], np.float32),
            offset=np.log(r.probabilities + 1e-9),
        )
        for r, parent in ranked(lessons, score, with_truth)
        if parent in r.candidates
    ]


@dataclass(frozen=True)
class Tally:
    parents: int = 0
    parent_errors: int = 0
    relations: int = 0
    relation_errors: int = 0
    loss: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def beats(self, other: "Tally") -> bool:
        errors, theirs = (t.parent_errors + t.relation_errors for t in (self, other))
        return errors <= theirs and self.loss < other.loss

    def scores(self) -> dict[str, float]:
        counts = {
            "parent accuracy": (self.parent_errors, self.parents),
            "relation accuracy": (self.relation_errors, self.relations),
        }
        return {
            name: round(1 - errors / total, 3) for name, (errors, total) in counts.items() if total
        }


@dataclass(frozen=True)
class Linker:
    """The parts of the staged engine that decide a link."""

    ranker: Ranker
    head: Head
    judge: Judge

    @classmethod
    def of(cls, version: Version) -> "Linker":
        return cls(
            Ranker.of(version), version.head("relations"), RememberingJudge(version.file(ENCODER))
        )

    def save(self, folder: Path) -> None:
        self.ranker.save(folder)
        self.head.save(folder / "relations.safetensors")

    def refitted(self, lessons: Sequence[Lesson]) -> "Linker":
        """Each gains a linear correction, which few lessons keep small."""
        ranker, head = self.ranker, self.head
        if choices := parent_choices(lessons, ranker):
            by = fit(choices, 0, PARENT_PULL / len(choices))
            ranker = Ranker(
                ranker.conversation.corrected(by), ranker.essays.corrected(by), ranker.style
            )
        if choices := [
            j.choice() for j in judged(lessons, self.judge) if j.truth is not Relation.NONE
        ]:
            choices = [replace(c, offset=head(c.features)[:, 0]) for c in choices]
            head = head.corrected(fit(choices, 0, RELATION_PULL / len(choices)))
        return Linker(ranker, head, self.judge)

    def tally(self, lessons: Sequence[Lesson]) -> Tally:
        total = Tally()
        for r, parent in ranked(lessons, self.ranker):
            chance = r.probabilities[r.candidates.index(parent)] if parent in r.candidates else 0
            total += Tally(1, r.parent != parent, loss=-log(chance + 1e-3))
        for j in judged(lessons, self.judge):
            chances = relations.chances(j.question, j.verdict, self.head, keep_all=False)
            is_wrong = LABELS[int(chances.argmax())] is not j.truth
            total += Tally(0, 0, 1, is_wrong, -log(chances[LABELS.index(j.truth)] + 1e-3))
        return total
