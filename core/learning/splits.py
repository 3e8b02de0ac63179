"""Divides threads so that those which share a comment always stay together."""

from collections.abc import Iterable, Sequence

from mootmap.core.discussion import Discussion
from mootmap.core.text import words
from mootmap.core.thread import Thread, content_id

LEAST_WORDS = 4
"""Two comments shorter than this, such as "Well said", are the same only if their ids are too."""


def marks(thread: Thread) -> set[str]:
    """What its comments are known by in any other thread."""
    said = ((c, words(c.text) or [c.text]) for c in thread.comments if not c.is_blank)
    return {content_id(" ".join([*text, c.id * (len(text) < LEAST_WORDS)])) for c, text in said}


def families(threads: Sequence[Discussion]) -> list[list[Discussion]]:
    """In an order that depends on their text alone."""
    from networkx.utils import UnionFind

    joined: UnionFind[str] = UnionFind()
    own = [marks(d.thread) or {d.thread.id} for d in threads]
    for each in own:
        joined.union(*each)
    found: dict[str, list[Discussion]] = {}
    for each, discussion in sorted(zip(own, threads, strict=True), key=lambda pair: min(pair[0])):
        found.setdefault(joined[min(each)], []).append(discussion)
    return list(found.values())


def folds(threads: Sequence[Discussion], count: int) -> list[list[Discussion]]:
    """Of about equal size. There are fewer where there are too few families."""
    parts: list[list[Discussion]] = [[] for _ in range(count)]
    for family in sorted(families(threads), key=len, reverse=True):
        min(parts, key=len).extend(family)
    return [part for part in parts if part]


def hold_out(threads: Sequence[Discussion]) -> tuple[list[Discussion], list[Discussion]]:
    """About four fifths to train on, and the rest to score. One family alone leaves no rest."""
    *kept, last = folds(threads, 5) or [[]]
    return ([d for fold in kept for d in fold], last) if kept else (last, [])


def overlapping(threads: Iterable[Discussion], others: Iterable[Discussion]) -> list[Discussion]:
    theirs = {mark for other in others for mark in marks(other.thread)}
    return [d for d in threads if not theirs.isdisjoint(marks(d.thread))]


def apart_from(threads: Sequence[Discussion], others: Iterable[Discussion]) -> list[Discussion]:
    shared = set(map(id, overlapping(threads, others)))
    return [d for d in threads if id(d) not in shared]
