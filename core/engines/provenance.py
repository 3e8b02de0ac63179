"""Recognises by hash the threads that the shipped weights were trained on, for scores to say so."""

from functools import cache

from mootmap.core.text import words
from mootmap.core.thread import Thread, content_id
from mootmap.resources import WEIGHTS

TRAINED_ON = WEIGHTS / "trained-on.txt"


def fingerprint(thread: Thread) -> str:
    return content_id(
        " ".join(
            words(thread.topic) + words(thread.comments[0].text if thread.comments else "")[:8]
        )
    )


@cache
def _known() -> frozenset[str]:
    return frozenset(TRAINED_ON.read_text().split())


def was_trained_on(thread: Thread) -> bool:
    return fingerprint(thread) in _known()
