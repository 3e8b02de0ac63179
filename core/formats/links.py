"""Makes a source's ids and reply links safe to follow, and says what that took."""

from collections.abc import Iterable
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats.accounts import tally
from mootmap.core.graph import find_cycles
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Comment, Thread, content_id


def discussion(
    thread_id: str,
    topic: str,
    comments: Iterable[Comment],
    opening: str = "",
    size_on_site: int | None = None,
    independent: bool = False,
    notes: tuple[str, ...] = (),
) -> Discussion:
    """A thread of these comments, repaired."""
    repaired, repairs = repair(list(comments))
    thread = Thread(thread_id, one_line(topic), repaired, opening, independent, size_on_site)
    return Discussion(thread, notes=notes + repairs)


def repair(comments: list[Comment]) -> tuple[tuple[Comment, ...], tuple[str, ...]]:
    """Drop repeats, and make unknown each reply link that is broken. Returns notes too."""
    unique, notes = _without_repeats(comments)
    known = {None, TOPIC, *unique}
    cycles = find_cycles({c.id: c.reply_to for c in unique.values()})
    broken = {
        "whose parent is missing from the file": [
            i for i, c in unique.items() if c.reply_to not in known
        ],
        "from a comment to itself": [cycle[0] for cycle in cycles if len(cycle) == 1],
        "that close a cycle": [cycle[0] for cycle in cycles if len(cycle) > 1],
    }
    for fault, ids in broken.items():
        if ids:
            notes += tally(f"Ignored reply links {fault}", len(ids), ids[0])
            unique |= {i: replace(unique[i], reply_to=None) for i in ids}
    return tuple(unique.values()), notes


def _without_repeats(comments: list[Comment]) -> tuple[dict[str, Comment], tuple[str, ...]]:
    unique: dict[str, Comment] = {}
    clashes = []
    for comment in comments:
        if comment.id == TOPIC:
            raise MootmapError(f"a comment has the id {TOPIC!r}, which names the root; rename it")
        earlier = unique.setdefault(comment.id, comment)
        if earlier.text == comment.text or comment.is_blank:
            continue
        is_edit = comment.time and (comment.time, comment.author) == (earlier.time, earlier.author)
        if not is_edit and not earlier.is_blank:
            clashes.append(comment.id)
            comment = replace(comment, id=f"{comment.id}-{content_id(comment.text)}")
        unique[comment.id] = comment
    return unique, (
        *tally("Repeated comments left out", len(comments) - len(unique)),
        *tally("Comments given a new id, since another has theirs", len(clashes), *clashes[:1]),
    )
