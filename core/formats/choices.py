"""What a person decides about a file, in place of the reader's guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ROLES = ("id", "parent", "author", "time", "thread", "topic")


@dataclass(frozen=True)
class Choices:
    texts: tuple[str, ...] = ()
    """The headings of the text columns. Several give a thread each."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """A heading for some of ROLES, or "" for no such column."""
    sheet: str | None = None
    threads: tuple[str, ...] = ()
    """The ids of the only threads to read."""
    keep_removed: bool = False
    """Keep the text of what moderators removed or never approved."""


GUESS = Choices()
