"""Fits the parent ranker."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mootmap.core.discussion import Discussion
from mootmap.core.engines.heads import Head
from mootmap.core.engines.parent_features import AUTHOR_COLUMNS, ThreadFeatures
from mootmap.core.engines.parents import Ranker
from mootmap.core.learning.fitting import Choice, fit
from mootmap.core.learning.refit import parent_choices
from mootmap.training import corpora


class RankerTrainer:
    """Holds what does not depend on SENSEI, so that cross-validation fits it once."""

    def __init__(self, data: Path) -> None:
        self._essays = corpora.debatabase(data, "train")
        self._essay_head = _fit_head(self._essays, hidden=16, decay=0.003)
        self._forum_head = _fit_head(corpora.iac_threads(data)[:150], hidden=0, decay=0.01)

    def train(self, conversations: Sequence[Discussion]) -> Ranker:
        conversation = _fit_head(conversations, hidden=8, decay=0.03)
        # SENSEI names no authors, so their effect is taken from the forum threads.
        conversation.hidden[AUTHOR_COLUMNS] = 0
        conversation.linear[AUTHOR_COLUMNS] = self._forum_head.linear[AUTHOR_COLUMNS]
        styles = [
            Choice(
                ThreadFeatures(d.thread).style(), np.eye(2, dtype=np.float32)[kind], 1 / len(group)
            )
            for kind, group in enumerate((conversations, self._essays))
            for d in group
        ]
        return Ranker(conversation, self._essay_head, fit(styles, hidden=0, decay=0.002))


def _fit_head(lessons: Sequence[Discussion], hidden: int, decay: float) -> Head:
    """The first round sees the true tree so far; the second sees what the first would believe."""
    first = fit(
        parent_choices(lessons, lambda features, _: np.zeros(len(features)), True), hidden, decay
    )
    again = parent_choices(lessons, lambda features, _: first(features)[:, 0])
    return fit([replace(choice, offset=None) for choice in again], hidden, decay)
