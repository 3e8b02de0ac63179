"""Retrains the quality scorer's last layer on people's ratings, in seconds and without torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.models import catalog
from mootmap.core.models.cpu import on_every_core
from mootmap.core.progress import Notice, Progress
from mootmap.core.thread import content_id

LEAST, MOST, FOLDS, DECAY = 30, 20_000, 5, 0.3


@dataclass(frozen=True)
class Rated:
    text: str
    topic: str
    score: float


@dataclass(frozen=True)
class Retrained:
    adjustment: list[float]
    ratings: int
    error_before: float
    error_after: float
    """Root mean square, each rating predicted by a fit that had not seen it."""

    @property
    def is_better(self) -> bool:
        return self.error_after < self.error_before

    def __str__(self) -> str:
        return (
            f"On {self.ratings:,} ratings, each held out in turn, the error goes from "
            f"{self.error_before:.3f} to {self.error_after:.3f}. "
            + ("The retrained scorer is used." if self.is_better else "The shipped scorer is used.")
        )


def ratings_in(discussions: Sequence[Discussion]) -> list[Rated]:
    from mootmap.core.quality import parts

    rated = []
    for view in discussions:
        for node in (n for n in view.shown.nodes.values() if n.ratings != (None, None)):
            split = parts.parts_of(view, node.id)
            rated += [
                Rated(text, view.shown.topic, score)
                for text, score in zip((split.argument, split.analysis), node.ratings, strict=True)
                if text and score is not None
            ]
    return rated


def retrain(
    rated: Sequence[Rated], offline: bool = True
) -> Iterator[Progress | Notice | Retrained]:
    """For a Job."""
    import numpy as np
    from numpy.typing import NDArray

    from mootmap.core.engines.heads import Floats, logistic
    from mootmap.core.learning.fitting import Choice, fit
    from mootmap.core.quality.scorer import Scorer

    if len(rated) < LEAST:
        raise MootmapError(f"Retraining needs {LEAST} ratings, and there are {len(rated)}.")
    yield from catalog.prepare_scorer(offline)
    rated = sorted(rated, key=lambda r: content_id(r.text))[:MOST]
    scorer, rows = Scorer(), []
    for done, row in enumerate(on_every_core(lambda r: scorer.features(r.text, r.topic), rated), 1):
        rows.append(row)
        yield Progress("Learning from the ratings", done, len(rated))
    features, truth = np.array(rows), np.array([r.score for r in rated])
    folds = np.array([int(content_id(r.text), 16) % FOLDS for r in rated])  # Copies stay together.

    def adjustment(taught: NDArray[np.bool_]) -> Floats:
        choices = [
            Choice(np.array([x, 0 * x]), np.array([y, 1 - y]), offset=np.array([x[0], 0]))
            for x, y in zip(features[taught], truth[taught], strict=True)
        ]
        return fit(choices, 0, DECAY * 100 / len(choices)).linear[:, 0]

    def error(logits: Floats) -> float:
        return float(np.sqrt(np.mean((logistic(logits) - truth) ** 2)))

    held_out = features[:, 0].copy()
    for fold in set(folds) if len(set(folds)) > 1 else ():
        held_out[folds == fold] += features[folds == fold] @ adjustment(folds != fold)
    weights = adjustment(folds >= 0).tolist()
    yield Retrained(weights, len(rated), error(features[:, 0]), error(held_out))
