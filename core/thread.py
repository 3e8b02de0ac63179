"""A topic and its comments, as imported. Edits never touch these."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import count
from unicodedata import normalize

TOPIC = "topic"
"""The id of the root, wherever a parent or a reply link is named."""


@dataclass(frozen=True, slots=True)
class Comment:
    id: str
    text: str
    author: str | None = None
    reply_to: str | None = None
    """A comment's id, TOPIC for top level, or None where the source does not say."""
    time: str | None = None
    """ISO 8601 where the source is unambiguous, else as it was written."""
    fields: tuple[tuple[str, str], ...] = ()
    """The source's other columns, as pairs of heading and value."""

    @property
    def is_blank(self) -> bool:
        """Empty or deleted: it holds its replies' place, and is never summarised or judged."""
        return self.text.strip() in ("", "[deleted]", "[removed]")


@dataclass(frozen=True)
class Thread:
    id: str
    topic: str
    comments: tuple[Comment, ...]
    opening: str = ""
    """The opening post under the title, where the source has one."""
    independent: bool = False
    """The comments are separate responses, as in a survey, so none is inferred to be a reply."""
    size_on_site: int | None = None
    """How many comments the source says there are, of which the file may hold only some."""
    kept_numbers: Mapping[str, str] | None = field(default=None, compare=False, repr=False)
    """The numbers of the thread that this one was derived from."""
    named_after_file: bool = field(default=False, compare=False, repr=False)
    """The source gave it no id, so a newer copy may come under another."""

    @cached_property
    def by_id(self) -> dict[str, Comment]:
        return {comment.id: comment for comment in self.comments}

    @cached_property
    def blank(self) -> frozenset[str]:
        return frozenset(comment.id for comment in self.comments if comment.is_blank)

    @cached_property
    def numbers(self) -> Mapping[str, str]:
        return self.kept_numbers or numbering(self.by_id)


def numbering(ids: Iterable[str]) -> dict[str, str]:
    """A short number to call each comment by: its id where all ids are such, else its place."""
    ids = list(dict.fromkeys(ids))
    keep = all(i.isdecimal() and len(i) < 7 for i in ids)
    return {i: i if keep else str(place) for place, i in enumerate(ids, 1)}


def content_id(text: str) -> str:
    return sha256(normalize("NFC", " ".join(text.split())).encode()).hexdigest()[:10]


def content_ids(texts: Iterable[str]) -> list[str]:
    """Ids for comments that have none: content and occurrence, so reordering changes nothing."""
    seen: Counter[str] = Counter()
    ids = []
    for name in map(content_id, texts):
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
    return ids


def unused_id(wanted: str, taken: Container[str]) -> str:
    candidates = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
