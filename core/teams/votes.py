"""Labels that several people gave to items, as arrays."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]
Vote = tuple[Hashable, str, str]
"""An item, an annotator and a label."""


@dataclass(frozen=True)
class Votes:
    items: list[Hashable]
    annotators: list[str]
    labels: list[str]
    """The commonest first, so that it wins a tie."""
    item: Places
    annotator: Places
    label: Places

    @classmethod
    def of(cls, votes: Iterable[Vote]) -> "Votes":
        """A person's last label for an item counts."""
        last = {(item, annotator): label for item, annotator, label in votes}
        frequency = Counter(last.values())
        items = list(dict.fromkeys(item for item, _ in last))
        annotators = sorted({annotator for _, annotator in last})
        labels = sorted(frequency, key=lambda label: (-frequency[label], label))
        return cls(
            items,
            annotators,
            labels,
            _places(items, (item for item, _ in last)),
            _places(annotators, (annotator for _, annotator in last)),
            _places(labels, last.values()),
        )

    def tally(self, weights: NDArray[np.floating] | None = None) -> NDArray[np.floating]:
        """For each item and label, the sum of its votes' weights."""
        shape = len(self.items), len(self.labels)
        cells = self.item * shape[1] + self.label
        return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(float)

    @cached_property
    def counts(self) -> NDArray[np.floating]:
        return self.tally()


def _places(names: Iterable[Hashable], used: Iterable[Hashable]) -> Places:
    place = {name: number for number, name in enumerate(names)}
    return np.fromiter(map(place.__getitem__, used), np.intp)
