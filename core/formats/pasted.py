"""Plain text as people paste it: a comment to a paragraph or a line, perhaps after a name."""

import re

from mootmap.core.discussion import Discussion
from mootmap.core.text import QUOTE_MARK, one_line
from mootmap.core.thread import Comment, Thread, content_id, content_ids

_TOPIC_LINE = re.compile(r"\s*(?:main topic|topic|claim|title)\s*:(.+)", re.IGNORECASE)
_TITLE_OVER_LINES = re.compile(r"([^\n:]{0,150}[^\n:.!])\n\s*\n((?:[^\n]*\S[^\S\n]*\n){2,}[^\n]+)$")
_LETTERS = r"\w\u0300-\u036f"  # Macs may store an accent apart from its letter.
_AUTHOR = re.compile(
    rf"^[ \t]*(@?[{_LETTERS}.'’/-]{{1,30}}(?: [^\Wa-z_][{_LETTERS}.'’-]{{0,30}}){{0,2}}):\s+(?=\S)",
    re.MULTILINE,
)
_NOT_NAMES = frozenset(
    """edit update ps p.s. note source nb tldr yes no for against pro con agree disagree example
    reason point question answer q first second also step option""".split()
)


def read(text: str, name: str) -> Discussion:
    topic = name
    if stated := _TOPIC_LINE.match(text):
        topic, text = one_line(stated[1]), text[stated.end() :]
    elif stated := _TITLE_OVER_LINES.match(text.strip()):
        topic, text = one_line(stated[1]), stated[2]
    turns = _named_turns(text.strip()) or [(None, block) for block in _blocks(text.strip())]
    ids = content_ids(body for _, body in turns)
    comments = tuple(Comment(i, body, author) for i, (author, body) in zip(ids, turns, strict=True))
    return Discussion(Thread(content_id(topic), topic, comments))


def _named_turns(text: str) -> list[tuple[str | None, str]]:
    """Split at "Name:" where the text, or at least half of its blocks, starts so."""
    starts = [m for m in _AUTHOR.finditer(text) if m[1].lower().split()[0] not in _NOT_NAMES]
    if len(starts) < 2 or (starts[0].start() and len(starts) < len(_blocks(text)) / 2):
        return []
    ends = [m.start() for m in starts[1:]] + [len(text)]
    before: list[tuple[str | None, str]] = [
        (None, block) for block in _blocks(text[: starts[0].start()].strip())
    ]
    return before + [
        (m[1], text[m.end() : end].strip()) for m, end in zip(starts, ends, strict=True)
    ]


def _blocks(text: str) -> list[str]:
    """Paragraphs, or lines where there are none. A quotation goes with the text after it."""
    paragraphs = re.split(r"\n\s*\n", text)
    blocks, quotation = [], ""
    for part in filter(
        None, map(str.strip, paragraphs if len(paragraphs) > 1 else text.split("\n"))
    ):
        if part.rsplit("\n", 1)[-1].startswith(QUOTE_MARK):
            quotation += part + "\n\n"
        else:
            blocks.append(quotation + part)
            quotation = ""
    return [*blocks, quotation.strip()] if quotation else blocks
