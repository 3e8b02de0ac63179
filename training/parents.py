"""Fits the parent ranker."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from mootmap.core.discussion import Discussion
from mootmap.core.engines.heads import Floats, Head
from mootmap.core.engines.parent_features import AUTHOR_COLUMNS, ThreadFeatures
from mootmap.core.engines.parents import Ranker, rank_parents
from mootmap.training import corpora
from mootmap.training.fitting import Choice, fit


class RankerTrainer:
    """Holds what does not depend on SENSEI, so that cross-validation fits it once."""

    def __init__(self, data: Path) -> None:
        self._essays = corpora.debatabase(data, "train")
        self._essay_head = _fit_head(self._essays, hidden=16, decay=0.003)
        self._forum_head = _fit_head(corpora.iac_threads(data)[:150], hidden=0, decay=0.01)

    def train(self, sensei: Sequence[Discussion]) -> Ranker:
        conversation = _fit_head(sensei, hidden=8, decay=0.03)
        # SENSEI names no authors, so their effect is taken from the forum threads.
        conversation.hidden[AUTHOR_COLUMNS] = 0
        conversation.linear[AUTHOR_COLUMNS] = self._forum_head.linear[AUTHOR_COLUMNS]
        styles = [
            Choice(
                ThreadFeatures(d.thread).style(), np.eye(2, dtype=np.float32)[kind], 1 / len(group)
            )
            for kind, group in enumerate((sensei, self._essays))
            for d in group
        ]
        return Ranker(conversation, self._essay_head, fit(styles, hidden=0, decay=0.002))


def _fit_head(discussions: Sequence[Discussion], hidden: int, decay: float) -> Head:
    """The first round sees the true tree so far; the second sees what the first would believe."""
    first = fit(
        _choices(discussions, lambda features, _: np.zeros(len(features)), True), hidden, decay
    )
    return fit(
        _choices(discussions, lambda features, _: first(features)[:, 0], False), hidden, decay
    )


def _choices(
    discussions: Sequence[Discussion], score: Callable[[Floats, Floats], Floats], with_truth: bool
) -> list[Choice]:
    choices = []
    for discussion in discussions:
        truth = {node.id: node.link.parent for node in discussion.shown.nodes.values()}
        choices += [
            Choice(r.features, np.array([c == truth[r.comment] for c in r.candidates], np.float32))
            for r in rank_parents(discussion.thread, score, truth if with_truth else {})
            if truth[r.comment] in r.candidates
        ]
    return choices
