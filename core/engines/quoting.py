"""Finds the passages that a comment copies from an earlier one without marking them."""

from dataclasses import replace

from mootmap.core import text
from mootmap.core.engines.similarity import runs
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
            phrases = runs(text.words(sentence), RUN)
            copied = sum(first_author.setdefault(phrase, author) != author for phrase in phrases)
            (quoted if copied > 0.8 * len(phrases) else own).append(sentence)
        if own and quoted:
            quotation = " ".join([text.QUOTE_MARK, text.quoted_words(comment.text), *quoted])
            comment = replace(comment, text="\n\n".join([quotation, *own]))
        comments.append(comment)
    return replace(thread, comments=tuple(comments))
