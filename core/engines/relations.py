"""Turns a judge's verdict on a pair, and where the pair stands, into a calibrated relation."""

import re
from dataclasses import dataclass
from itertools import islice
from math import log
from statistics import median

import numpy as np

from mootmap.core import text
from mootmap.core.engines.heads import Floats, Head, softmax
from mootmap.core.engines.judges import Judge
from mootmap.core.engines.pairs import LABELS, answered_text
from mootmap.core.graph import Graph, Relation
from mootmap.core.thread import TOPIC, Thread

SAME_AUTHOR_BONUS = 2.0
"""Log-odds that people support their own comment. Chosen, not fitted."""
MOOD_REPLIES = 24
ESSAY_WORDS = 100
NEITHER_ODDS = 1.5
"""The encoder's forum pairs hold no neutral replies, which thins them by about this much."""

_ASSENT = re.compile(
    r"\W*(agree|i agree|exactly|absolutely|indeed|true|spot on|well said|yep|yes|quite|me too"
    r"|and )",
    re.IGNORECASE,
)
_CUES = (("you", "your", "you're"), ("but", "however", "though"))


@dataclass(frozen=True)
class Mood:
    warmth: float = 0.0
    """From -1 to 1: how far the thread's replies tend to agree. Some threads are all quarrel."""
    is_conversation: bool = False
    """Short comments that answer one another, where the topic is often the first speaker's view."""


@dataclass(frozen=True)
class Question:
    comment: str
    target: str
    is_top_level: bool
    is_first: bool
    has_replies: bool
    thread_size: int
    same_author: bool
    mood: Mood


def question(thread: Thread, graph: Graph, node_id: str, mood: Mood) -> Question:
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
        mood=mood,
    )


def mood_of(thread: Thread, graph: Graph, judge: Judge) -> Mood:
    """From the first replies alone, so that it does not depend on the order of the work."""
    ids = (
        i for i, node in graph.nodes.items() if node.link.parent != TOPIC and i not in thread.blank
    )
    asked = [question(thread, graph, i, Mood()) for i in islice(ids, MOOD_REPLIES)]
    leanings = [v[1] - v[0] for v in judge([(q.comment, q.target) for q in asked])]
    is_conversation = (
        bool(asked) and median(len(c.text.split()) for c in thread.comments) < ESSAY_WORDS
    )
    return Mood(float(sum(leanings)) / (len(leanings) + 4), is_conversation)


def features(asked: Question, verdict: Floats) -> Floats:
    """A row for "attacks" and one for "supports". Top-level comments have columns of their own."""
    margin = log((verdict[1] + 1e-6) / (verdict[0] + 1e-6))
    own = text.own_words(asked.comment)
    words = set(text.words(own))
    in_conversation = [asked.mood.is_conversation * value for value in (1, margin, asked.is_first)]
    top_level = [1, margin, asked.has_replies, *in_conversation]
    reply = [
        *(1, margin, asked.mood.warmth, asked.has_replies, log(min(asked.thread_size, 10) / 2)),
        *(bool(_ASSENT.match(own)), "?" in own, bool(text.quoted_words(asked.comment))),
        *(not words.isdisjoint(cue) for cue in _CUES),
    ]
    row = np.zeros(len(top_level) + len(reply), np.float32)
    if asked.is_top_level:
        row[: len(top_level)] = top_level
    else:
        row[len(top_level) :] = reply
    return np.stack([-row / 2, row / 2])


def chances(asked: Question, verdict: Floats, head: Head, keep_all: bool) -> Floats:
    """Of LABELS. A comment with replies is never set aside unasked, since that would hide them."""
    sides = softmax(
        head(features(asked, verdict))[:, 0] + [0, SAME_AUTHOR_BONUS * asked.same_author]
    )
    neither = 0 if keep_all or asked.has_replies else verdict[2]
    odds = np.append(sides * (1 - neither), NEITHER_ODDS * neither)
    return np.asarray(odds / odds.sum())


def decide(asked: Question, verdict: Floats, head: Head, keep_all: bool) -> tuple[Relation, float]:
    odds = chances(asked, verdict, head, keep_all)
    return LABELS[int(odds.argmax())], float(odds.max())
