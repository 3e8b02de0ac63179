"""Ranks the earlier comments, and the topic, as the parent of each comment.

A comment has a bounded number of candidates, so the cost is linear in the thread.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from mootmap.core.engines.heads import Floats, Head, softmax
from mootmap.core.engines.parent_features import ROOT, ThreadFeatures
from mootmap.core.models.versions import SHIPPED, Version
from mootmap.core.thread import TOPIC, Thread

ALTERNATIVES = 9
MENTION_BONUS = 6.0
"""For the latest comment by someone @mentioned. Chosen, not fitted: no corpus has mentions."""
PATH_WEIGHT = 0.7
"""How far a parent is preferred for having a sure path to the root itself."""


@dataclass(frozen=True)
class Ranker:
    """Conversations and sets of essays take different shapes, so each has a head."""

    conversation: Head
    essays: Head
    style: Head

    @classmethod
    def of(cls, version: Version = SHIPPED) -> "Ranker":
        return cls(*(version.head(f"parents-{part.name}") for part in fields(cls)))

    def save(self, folder: Path) -> None:
        for part in fields(self):
            getattr(self, part.name).save(folder / f"parents-{part.name}.safetensors")

    def __call__(self, features: Floats, style: Floats) -> Floats:
        shares = softmax(self.style(style)[:, 0])
        return np.asarray(np.hstack([self.conversation(features), self.essays(features)]) @ shares)


@dataclass(frozen=True)
class Ranking:
    comment: str
    candidates: list[str]
    features: Floats
    probabilities: Floats
    parent: str
    """The choice, which is not always the likeliest candidate: see PATH_WEIGHT."""

    @property
    def confidence(self) -> float:
        return float(self.probabilities[self.candidates.index(self.parent)])

    @property
    def alternatives(self) -> tuple[str, ...]:
        likeliest = (self.candidates[i] for i in np.argsort(-self.probabilities, kind="stable"))
        return tuple(i for i in likeliest if i not in (self.parent, TOPIC))[:ALTERNATIVES]


def rank_parents(
    thread: Thread, score: Callable[[Floats, Floats], Floats], known: Mapping[str, str]
) -> Iterator[Ranking]:
    """A ranking for each comment. The comments after one in `known` take its parent as given."""
    if not (comments := thread.comments):
        return
    place = {TOPIC: ROOT} | {comment.id: i for i, comment in enumerate(comments)}
    reader = ThreadFeatures(thread)
    style = reader.style()
    path_chance = {ROOT: 1.0}
    for i, comment in enumerate(comments):
        candidates, features = reader.of(i)
        mentioned = reader.mentioned(i)
        scores = score(features, style) + [MENTION_BONUS * (j in mentioned) for j in candidates]
        probabilities = softmax(scores)
        paths = np.array([path_chance[j] for j in candidates])
        parent = candidates[np.argmax(scores + PATH_WEIGHT * np.log(paths + 1e-6))]
        names = [TOPIC if j == ROOT else comments[j].id for j in candidates]
        yield Ranking(comment.id, names, features, probabilities, names[candidates.index(parent)])
        belief = dict(zip(candidates, map(float, probabilities), strict=True))
        if (given := place.get(known.get(comment.id, ""), i)) < i:
            parent, belief = given, {given: 1.0}
        path_chance[i] = belief[parent] * path_chance[parent]
        reader.believe(i, belief)
