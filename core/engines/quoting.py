"""Finds the passages that a comment copies from an earlier one without marking them."""

import re
from dataclasses import replace
from itertools import takewhile

from mootmap.core import text
from mootmap.core.thread import Thread

RUN = 5
MAX_CHARACTERS = 8000


def with_quotations_marked(thread: Thread) -> Thread:
    """Else a reply would be credited with the very claim that it rebuts."""
    if thread.independent:
        return thread
    first_author: dict[tuple[str, ...], str] = {}
    comments = []
    for comment in thread.comments:
        author = comment.author or comment.id
        own: list[str] = []
        quoted: list[str] = []
        for sentence in text.sentences(text.own_words(comment.text)[:MAX_CHARACTERS]):
            words = text.words(sentence)
            phrases = zip(*(words[start:] for start in range(RUN)), strict=False)
            copied = [first_author.setdefault(phrase, author) != author for phrase in phrases]
            end = _quotation_end(sentence, copied)
            quoted += [sentence[:end]] * bool(end)
            own += [sentence[end:]] * (end < len(sentence))
        if own and quoted:
            quotation = " ".join([text.QUOTE_MARK, text.quoted_words(comment.text), *quoted])
            comment = replace(comment, text="\n\n".join([quotation, *own]))
        comments.append(comment)
    return replace(thread, comments=tuple(comments))


def _quotation_end(sentence: str, copied: list[bool]) -> int:
    """All of a copied sentence; or its opening, where the answer follows with only a capital."""
    if sum(copied) > 0.8 * len(copied):
        return len(sentence)
    opening = len(list(takewhile(bool, copied)))
    words = list(re.finditer(r"\w+(?:['’]\w+)?", sentence))[opening + RUN - 1 :]
    return words[0].start() if opening > 3 and words and words[0][0][0].isupper() else 0
