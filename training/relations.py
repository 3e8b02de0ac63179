"""Fits the head that calibrates the encoder's verdicts."""

import random
from collections.abc import Sequence
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.engines.heads import Head
from mootmap.core.engines.judges import Judge
from mootmap.core.graph import Graph, Link, Node, Relation, Review
from mootmap.core.learning.fitting import fit
from mootmap.core.learning.refit import judged
from mootmap.core.thread import TOPIC, Comment, Thread
from mootmap.training import corpora
from mootmap.training.corpora import Pair

SUPPORT_WEIGHT = 2.0
"""SENSEI replies attack far more often than those in other corpora, so its supports count more."""


def as_response(pair: Pair) -> Discussion:
    thread = Thread("pair", pair.target, (Comment("1", pair.comment, reply_to=TOPIC),))
    return Discussion(
        thread,
        Graph.of(
            pair.target, [Node("1", Link(TOPIC, pair.relation), link_review=Review.CONFIRMED)]
        ),
    )


def as_reply(pair: Pair) -> Discussion:
    """The parent's own relation is unknown."""
    comments = Comment("1", pair.target, reply_to=TOPIC), Comment("2", pair.comment, reply_to="1")
    nodes = (
        Node("1", Link(TOPIC, None)),
        Node("2", Link("1", pair.relation), link_review=Review.CONFIRMED),
    )
    return Discussion(Thread("pair", "", comments), Graph.of("", nodes))


class RelationTrainer:
    """Holds what does not depend on SENSEI, so that cross-validation judges it once."""

    def __init__(self, data: Path, judge: Judge) -> None:
        sample = random.Random(1).sample
        replies = [
            p for p in corpora.debagreement(data, "train") if p.relation is not Relation.NONE
        ]
        outside = [
            *map(as_reply, sample(replies, 200)),
            *map(as_response, sample(corpora.ibm_stances(data, "train"), 200)),
            *sample(corpora.debatabase(data, "train"), 40),
        ]
        self._judge, self._outside = judge, list(judged(outside, judge))

    def train(self, sensei: Sequence[Discussion]) -> Head:
        choices = [j.choice() for j in self._outside] + [
            j.choice(
                SUPPORT_WEIGHT
                if j.truth is Relation.SUPPORTS and not j.question.is_top_level
                else 1,
            )
            for j in judged(sensei, self._judge)
        ]
        return fit(choices, hidden=0, decay=0.002)
