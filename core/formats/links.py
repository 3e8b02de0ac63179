"""Makes a source's reply links safe to follow, and says what that took."""

from dataclasses import replace

from mootmap.core.errors import MootmapError
from mootmap.core.graph import find_cycles
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC, Comment


def repair(comments: list[Comment]) -> tuple[tuple[Comment, ...], tuple[str, ...]]:
    """Drop exact repeats, and make unknown each reply link that is broken. Returns notes too."""
    unique: dict[str, Comment] = {}
    for comment in comments:
        if comment.id == TOPIC:
            raise MootmapError(f"a comment has the id {TOPIC!r}, which names the root; rename it")
        if unique.setdefault(comment.id, comment).text != comment.text:
            raise MootmapError(f"two different comments have the id {comment.id!r}")
    known = {None, TOPIC, *unique}
    cycles = find_cycles({c.id: c.reply_to for c in unique.values()})
    broken = {
        "to a comment that is not in the file": [
            i for i, c in unique.items() if c.reply_to not in known
        ],
        "from a comment to itself": [cycle[0] for cycle in cycles if len(cycle) == 1],
        "closing a cycle": [cycle[0] for cycle in cycles if len(cycle) > 1],
    }
    notes = []
    if repeats := len(comments) - len(unique):
        notes.append(f"Left out {counted(repeats, 'exact repeat')} of a comment.")
    for fault, ids in broken.items():
        if ids:
            notes.append(f"Ignored {counted(len(ids), 'reply link')} {fault} (first: {ids[0]!r}).")
            unique |= {i: replace(unique[i], reply_to=None) for i in ids}
    return tuple(unique.values()), tuple(notes)
