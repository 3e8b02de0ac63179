"""The account that ends an import: what came in, and what was missing, removed or repaired."""

import re
from collections import Counter

from mootmap.core.discussion import Discussion
from mootmap.core.text import counted

_TALLY = re.compile(r"([^:]+): ([\d,]+)( \(first: .*\))?\.")


def tally(what: str, number: int, first: str = "") -> tuple[str, ...]:
    """A note whose number `account` adds up over threads, or no note for zero."""
    example = f" (first: {first!r})" if first else ""
    return (f"{what}: {number:,}{example}.",) if number else ()


def account(discussions: list[Discussion]) -> list[str]:
    """What was read, then what was missing, repaired or assumed."""
    threads = [discussion.thread for discussion in discussions]
    comments = sum(len(thread.comments) for thread in threads)
    lines = [f"{counted(comments, 'comment')} in {counted(len(threads), 'thread')}."]
    on_site = sum(max(thread.size_on_site or 0, len(thread.comments)) for thread in threads)
    if on_site > comments:
        lines.append(f"The file holds {comments:,} of the {on_site:,} comments on the site.")
    lines += tally("Deleted or empty, and so never judged", sum(len(t.blank) for t in threads))
    totals: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for note in (note for discussion in discussions for note in discussion.notes):
        if found := _TALLY.fullmatch(note):
            totals[found[1]] += int(found[2].replace(",", ""))
        examples.setdefault(found[1] if found else note, (found and found[3]) or "")
    return lines + [
        f"{note}: {totals[note]:,}{example}." if note in totals else note
        for note, example in examples.items()
    ]
