"""How far people agree beyond chance. Only items that both of two people labelled count."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mootmap.core.engines.heads import Floats
from mootmap.core.teams.votes import Votes

if TYPE_CHECKING:
    from scipy import sparse

LEAST_SHARED = 50
"""Items, for a pair's kappa to count towards reliability."""


@dataclass(frozen=True)
class Pair:
    shared: int
    same: int
    kappa: float | None
    """Cohen's. None where both gave one and the same label throughout."""


def _kappa(shared: Floats, same: Floats, chance: Floats) -> Floats:
    """NaN where it is undefined."""
    with np.errstate(invalid="ignore"):
        return (shared * same - chance) / (shared * shared - chance)


class Agreement:
    def __init__(self, votes: Votes) -> None:
        self.votes = votes

    def _marks(self, chosen: NDArray[np.bool_]) -> "sparse.csr_array":
        from scipy import sparse

        votes = self.votes
        places = votes.item[chosen], votes.annotator[chosen]
        return sparse.csr_array(
            (np.ones(len(places[0])), places), (len(votes.items), len(votes.annotators))
        )

    @cached_property
    def _sums(self) -> "tuple[sparse.csr_array, ...]":
        """For each two annotators: shared items, agreements, and shared × those due to chance."""
        from scipy import sparse

        every = self._marks(self.votes.label >= 0)
        shared = sparse.csr_array(every.T @ every)
        same, chance = sparse.csr_array(shared.shape), sparse.csr_array(shared.shape)
        for label in range(len(self.votes.labels)):
            marks = self._marks(self.votes.label == label)
            used = marks.T @ every
            same, chance = same + marks.T @ marks, chance + used * used.T
        return shared, same, chance

    def pair(self, first: str, second: str) -> Pair:
        names = self.votes.annotators
        if first not in names or second not in names:
            return Pair(0, 0, None)
        shared, same, chance = (int(s[names.index(first), names.index(second)]) for s in self._sums)
        kappa = float(_kappa(*np.array([shared, same, chance], float)))
        return Pair(shared, same, None if np.isnan(kappa) else kappa)

    @cached_property
    def reliabilities(self) -> dict[str, float]:
        """Each annotator's mean kappa with those who share enough items, if anyone does."""
        first, second = (self._sums[0] >= LEAST_SHARED).nonzero()
        if not len(first):
            return {}
        kappas = _kappa(*(sums[first, second] for sums in self._sums))
        counts = (first != second) & ~np.isnan(kappas)
        totals, partners = np.bincount(first[counts], kappas[counts]), np.bincount(first[counts])
        return {self.votes.annotators[a]: float(totals[a] / n) for a, n in enumerate(partners) if n}

    @property
    def task_average(self) -> float | None:
        values = self.reliabilities.values()
        return sum(values) / len(values) if values else None

    @cached_property
    def _pairable(self) -> NDArray[np.floating]:
        return np.asarray(self.votes.counts[self.votes.counts.sum(1) > 1])

    @property
    def shared_items(self) -> int:
        return len(self._pairable)

    @property
    def alpha(self) -> float | None:
        """Krippendorff's, for nominal labels."""
        counts = self._pairable
        sizes, totals = counts.sum(1), counts.sum(0)
        possible = totals.sum() ** 2 - totals @ totals
        observed = ((sizes**2 - (counts**2).sum(1)) / (sizes - 1)).sum()
        return float(1 - (totals.sum() - 1) * observed / possible) if possible else None

    @property
    def confusion(self) -> NDArray[np.int_]:
        """For each two labels, how often two people gave them to one item."""
        pairs = self._pairable.T @ self._pairable
        np.fill_diagonal(pairs, (pairs.diagonal() - self._pairable.sum(0)) / 2)
        return pairs.astype(int)
