"""Turns a judge's verdict on a pair, and where the pair stands, into a calibrated relation."""

from dataclasses import dataclass
from math import log

import numpy as np

from mootmap.core.engines.heads import Floats, Head, softmax
from mootmap.core.engines.pairs import LABELS, answered_text
from mootmap.core.graph import Graph, Relation
from mootmap.core.thread import TOPIC, Thread

SAME_AUTHOR_BONUS = 2.0
"""Log-odds that people support their own comment. Chosen, not fitted."""


@dataclass(frozen=True)
class Question:
    comment: str
    target: str
    is_top_level: bool
    is_first: bool
    has_replies: bool
    thread_size: int
    same_author: bool


def question(thread: Thread, graph: Graph, node_id: str) -> Question:
    """A reply to a deleted comment is judged against the nearest text above it."""
    comment = thread.by_id[node_id]
    above = next(i for i in graph.ancestors(node_id) if i == TOPIC or not thread.by_id[i].is_blank)
    parent = thread.by_id.get(above)
    return Question(
        comment=comment.text,
        target=answered_text(comment.text, parent.text) if parent else graph.topic,
        is_top_level=parent is None,
        is_first=comment is thread.comments[0],
        has_replies=bool(graph.children[node_id]),
        thread_size=len(thread.comments),
        same_author=bool(parent and comment.author and comment.author == parent.author),
    )


def features(asked: Question, verdict: Floats) -> Floats:
    """A row for "attacks" and one for "supports"."""
    attacks, supports, _ = np.log(verdict + 1e-6)
    margin = (supports - attacks) / 2
    row = np.array(
        [
            margin,
            1,
            asked.has_replies,
            asked.has_replies and asked.is_first,
            log(min(asked.thread_size, 10) / 2),
            verdict[2],
        ]
    )
    row = np.concatenate([row * asked.is_top_level, row * (not asked.is_top_level)]).astype(
        np.float32
    )
    return np.stack([-row / 2, row / 2])


def decide(asked: Question, verdict: Floats, head: Head, keep_all: bool) -> tuple[Relation, float]:
    """A comment with replies is never set aside unasked, since that would hide them all."""
    chances = softmax(
        head(features(asked, verdict))[:, 0] + [0, SAME_AUTHOR_BONUS * asked.same_author]
    )
    if not keep_all and not asked.has_replies:
        chances = np.append(chances * (1 - verdict[2]), verdict[2])
    best = int(np.argmax(chances))
    return LABELS[best], float(chances[best])
