"""What the parent ranker sees of a comment, of each candidate, and of the tree so far."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import log, log1p

import numpy as np

from mootmap.core import text
from mootmap.core.engines.heads import Floats
from mootmap.core.engines.similarity import Vector, cosine, runs, tfidf
from mootmap.core.thread import Thread

ROOT = -1
"""The topic's place, among the places of the comments."""
WINDOW = 30
LOOKAHEAD = 5
MAX_CHARACTERS = 4000
AUTHOR_COLUMNS = slice(-2, None)

_PAIR_COLUMNS = 32
_MENTION = re.compile(r"(?:@|\bu/)([\w.-]*\w)")
_REPLY_OPENERS = frozenset(
    """absolutely actually agree agreed ah and because but correct er exactly except good he indeed
    no nonsense nope not oh ok or quite really right rubbish so sorry thanks that that's they true
    well which wrong yeah yep yes you you're your""".split()
)
_YOU = frozenset(("you", "your", "you're", "you've", "yourself"))
_CONTRASTS = frozenset(
    ("however", "not", "true", "argument", "although", "while", "even", "necessarily")
)


@dataclass(frozen=True)
class _Post:
    author: str | None
    mentions: list[str]
    vector: Vector
    opening: Vector
    phrases: set[tuple[str, ...]]
    pairs: set[tuple[str, ...]]
    quoted_phrases: set[tuple[str, ...]]
    style: tuple[float, ...]

    @classmethod
    def of(cls, whole: str, author: str | None, vector: Vector) -> "_Post":
        own = text.own_words(whole)
        words = text.words(own)
        quoted = runs(text.words(text.quoted_words(whole)), 4)
        style = (
            log1p(len(words)),
            "?" in own,
            not _YOU.isdisjoint(words),
            not _REPLY_OPENERS.isdisjoint(words[:1]) or "agree" in words[:4],
            bool(quoted),
            len(_CONTRASTS.intersection(words[:25])),
            own[:1].islower(),
        )
        opening = {t: vector[t] for t in text.terms(whole[:200]) if t in vector}
        name, mentions = author and author.casefold().lstrip("@"), _MENTION.findall(own.casefold())
        return cls(
            name, mentions, vector, opening, runs(words, 4), runs(text.terms(own), 2), quoted, style
        )


class ThreadFeatures:
    """Call `of` and then `believe` for each comment, in order."""

    def __init__(self, thread: Thread) -> None:
        texts = ["" if c.is_blank else c.text[:MAX_CHARACTERS] for c in thread.comments]
        self._topic, *vectors = tfidf([text.terms(t) for t in (thread.topic, *texts)])
        self._posts = posts = list(
            map(_Post.of, texts, (c.author for c in thread.comments), vectors)
        )
        self._likeness = [
            {j: cosine(post.vector, posts[j].vector) for j in range(max(0, i - WINDOW), i)}
            for i, post in enumerate(posts)
        ]
        # The tree so far, as probabilities.
        self._parents: list[dict[int, float]] = []
        self._replies: defaultdict[int, float] = defaultdict(float)
        self._depth = {ROOT: 0.0}
        # For finding candidates at any distance.
        self._first_phrase: dict[tuple[str, ...], int] = {}
        self._first_term: dict[str, int] = {}
        self._latest_by: dict[str, int] = {}

    def style(self) -> Floats:
        """Two rows, for choosing between a conversation and a set of essays by how they read."""
        styles = np.array([post.style for post in self._posts], np.float32)
        row = np.array([1.0, styles[:, 0].min(), *styles.mean(0)], np.float32)
        return np.stack([-row, row])

    def mentioned(self, i: int) -> list[int]:
        return [
            self._latest_by[name] for name in self._posts[i].mentions if name in self._latest_by
        ][:1]

    def of(self, i: int) -> tuple[list[int], Floats]:
        """The candidates, ROOT first, and a row for each. The topic has columns of its own."""
        post = self._posts[i]
        quoted = Counter(
            self._first_phrase[p] for p in post.quoted_phrases if p in self._first_phrase
        )
        likeness = self._likeness[i]
        for j in (*sorted(quoted, key=lambda j: (-quoted[j], j))[:2], *self.mentioned(i)):
            likeness[j] = cosine(post.vector, self._posts[j].vector)
        earlier = sorted(likeness, reverse=True)
        introduced: defaultdict[int | None, float] = defaultdict(float)
        for term, weight in post.vector.items():
            introduced[None if term in self._topic else self._first_term.get(term)] += (
                weight * weight
            )
        root = self._root_row(i, introduced[None])
        features = np.zeros((len(earlier) + 1, len(root) + _PAIR_COLUMNS), np.float32)
        features[0, : len(root)] = root
        if earlier:
            features[1:, len(root) :] = self._pair_rows(i, earlier, introduced)
        return [ROOT, *earlier], features

    def believe(self, i: int, parents: dict[int, float]) -> None:
        self._parents.append(parents)
        self._depth[i] = min(12, 1 + sum(p * self._depth[j] for j, p in parents.items()))
        for j, p in parents.items():
            self._replies[j] += p
        post = self._posts[i]
        for phrase in post.phrases:
            self._first_phrase.setdefault(phrase, i)
        for term in post.vector:
            self._first_term.setdefault(term, i)
        if post.author:
            self._latest_by[post.author] = i

    def _root_row(self, i: int, novelty: float) -> tuple[float, ...]:
        post, likeness = self._posts[i], self._likeness[i].values()
        best = max(likeness, default=0.0)
        # A top-level comment opens a branch: those after it look back to it, and not past it.
        following = self._likeness[i + 1 : i + 1 + LOOKAHEAD]
        past = [
            max((v for j, v in row.items() if j < i), default=0)
            - max(v for j, v in row.items() if j >= i)
            for row in following
        ]
        return (
            *(1.0, 1 / (i + 1), i / len(self._posts), i == len(self._posts) - 1),
            *(cosine(post.vector, self._topic), cosine(post.opening, self._topic)),
            *(best, best - sum(likeness) / max(len(likeness), 1), novelty),
            *(max((row[i] for row in following), default=0), max(past, default=0), sum(past[:2])),
            *(self._posts[i + 1].style[2:5] if following else (0, 0, 0)),
            self._parents[-1].get(ROOT, 0.0) if i else 0.0,
            *(self._replies[ROOT] / (i + 1), log1p(self._depth[i - 1])),
            *post.style,
        )

    def _pair_rows(
        self, i: int, earlier: list[int], introduced: dict[int | None, float]
    ) -> list[tuple[float, ...]]:
        posts, likeness = self._posts, self._likeness[i]
        post, best, usual = posts[i], max(likeness.values()), sum(likeness.values()) / len(likeness)
        above_latest = defaultdict(float, {i - 1: 1.0})
        rows, same_branch = [], 1.0
        for j in earlier:
            other, like, parents = posts[j], likeness[j], self._parents[j]
            top_level = parents.get(ROOT, 0.0)
            answered = (
                sum(p for k, p in parents.items() if k != ROOT and posts[k].author == post.author)
                if post.author
                else 0
            )
            rows.append(
                (
                    *(i - j == 1, i - j == 2, 1 / (i - j), log(min(i - j, WINDOW)), j == 0),
                    *(
                        like,
                        like - best,
                        like == best > 0,
                        like / (usual + 0.02) / 5,
                        introduced[j],
                    ),
                    *(cosine(post.opening, other.vector), cosine(other.vector, self._topic)),
                    *(
                        log1p(len(post.pairs & other.pairs)),
                        log1p(len(post.phrases & other.phrases)),
                    ),
                    len(post.quoted_phrases & other.phrases) / (len(post.quoted_phrases) + 1),
                    len(post.quoted_phrases & other.quoted_phrases)
                    / (len(post.quoted_phrases) + 1),
                    *(top_level, log1p(self._replies[j]), log(self._depth[j])),
                    *(
                        same_branch,
                        same_branch * top_level,
                        above_latest[j],
                        self._parents[-1].get(j, 0.0),
                    ),
                    *other.style,
                    *(
                        bool(post.author) and post.author == other.author,
                        answered,
                    ),  # AUTHOR_COLUMNS
                )
            )
            same_branch *= 1 - top_level
            if (chance := above_latest[j]) > 0.02:
                for k, p in parents.items():
                    above_latest[k] += chance * p
        return rows
