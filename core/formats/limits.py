"""How much a file may hold. Each is checked before the work that it would make too long."""

from mootmap.core.errors import MootmapError

COMMENT_CHARACTERS = 200_000
THREAD_COMMENTS = 200_000
LINES = 2_000_000
"""Of a table or plain text."""
CELLS = 20_000_000
STRUCTURES = 5_000_000
"""JSON objects and lists, or XML tags."""


def check(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise MootmapError(f"it has more than the limit of {limit:,} {what}; split it")


def check_thread(comments: int) -> None:
    check(comments, THREAD_COMMENTS, "comments in a thread")


def check_text(text: str, is_nested: bool) -> None:
    check(sum(map(text.count, ",;\t|")), CELLS, "cells or values")
    if is_nested:
        check(sum(map(text.count, "{[<")), STRUCTURES, "objects, lists or tags")
    else:
        check(text.count("\n"), LINES, "lines")
