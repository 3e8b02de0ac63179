"""Tells which comments the default models, which know English only, should not be trusted on."""

from mootmap.core import text
from mootmap.core.thread import Thread

# Common in English, and not words of the other large languages in Latin script.
_ENGLISH = frozenset(
    """the and of that it you this are with they not have be but or what would should if their there
    your from by at about more than when which who people because can just like been don't it's i'm
    too very our will my his she how why get out up need""".split()
)
_ALSO_ENGLISH = frozenset("a i in is to for on as we so no me he do all an was".split())


def foreign_comments(thread: Thread) -> set[str]:
    """A comment too short to tell by itself goes with the rest of its thread."""
    words = {
        c.id: text.words(text.own_words(c.text[:2000])) for c in thread.comments if not c.is_blank
    }
    thread_is_foreign = _is_foreign([word for own in words.values() for word in own])
    verdicts = {i: _is_foreign(own) for i, own in words.items()}
    return {
        i for i, verdict in verdicts.items() if (thread_is_foreign if verdict is None else verdict)
    }


def _is_foreign(words: list[str]) -> bool | None:
    letters = [letter for letter in "".join(words) if letter.isalpha()]
    english = sum(1 if word in _ENGLISH else 0.25 * (word in _ALSO_ENGLISH) for word in words)
    if letters and sum(not letter.isascii() for letter in letters) > 0.3 * len(letters):
        return True
    if english >= max(2, 0.12 * len(words)):
        return False
    return True if len(words) >= 15 and english < 0.05 * len(words) else None
