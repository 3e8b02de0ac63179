"""Sorts short texts on one topic into clusters that say the same thing."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import MootmapError
from mootmap.core.jobs import Job
from mootmap.core.models.embedder import Vectors, embed

WANTED, REMEMBERED = 12, 250_000
NEAREST, FARTHEST = 0.6, 0.8
"""Cosine distances. Between the two, clusters join until WANTED are left."""
MAX_LINKED = 2000
"""Linking takes square time, so beyond this many texts the rest go to the nearest cluster."""


def cluster(vectors: Vectors, topic: Vectors) -> NDArray[np.int_]:
    """Average linkage, on what the texts say beyond naming the topic."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(vectors) < 2:
        return np.zeros(len(vectors), int)
    vectors = vectors - np.outer(vectors @ topic, topic)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    step = -(-len(vectors) // MAX_LINKED)
    linked = vectors[::step]
    joins = linkage(squareform(1 - linked @ linked.T, checks=False).clip(0), "average")
    height = float(np.clip(joins[-WANTED, 2] if len(joins) >= WANTED else 0, NEAREST, FARTHEST))
    labels: NDArray[np.int_] = fcluster(joins, height, "distance") - 1
    if step == 1:
        return labels
    likeness = vectors @ np.array([linked[labels == n].mean(0) for n in range(labels.max() + 1)]).T
    alone = len(linked) + np.arange(len(vectors))
    return np.where(likeness.max(1) >= 1 - height, likeness.argmax(1), alone)


class Embeddings:
    """The model runs in a child process."""

    _known: ClassVar[dict[str, Vectors]] = {}
    """Shared, so that a report reuses what the window has worked out."""

    def __init__(self) -> None:
        self._job: Job[tuple[str, Vectors]] | None = None
        self._is_cancelled = False

    def __call__(self, texts: Sequence[str]) -> Vectors:
        if len(Embeddings._known) > REMEMBERED:
            Embeddings._known = {}
        known = Embeddings._known
        if missing := [text for text in dict.fromkeys(texts) if text not in known]:
            self._job = Job(embed, missing)
            known.update(() if self._is_cancelled else self._job)
        if self._is_cancelled:
            raise MootmapError("Grouping was cancelled.")
        return np.array([known[text] for text in texts])

    def cancel(self) -> None:
        self._is_cancelled = True
        if self._job:
            self._job.cancel()
