"""Decides whether an imported thread is a newer copy of one in the project."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from mootmap.core.thread import Thread


def merged(new: Thread, threads: Mapping[str, Thread]) -> Thread:
    """The stored thread plus the new comments; or, if only the id matches, a thread of its own."""
    for number in count(1):
        thread_id = new.id if number == 1 else f"{new.id}-{number}"
        if not (stored := threads.get(thread_id)):
            break
        if _is_copy(new, stored):
            added = tuple(c for c in new.comments if c.id not in stored.by_id)
            return replace(stored, comments=stored.comments + added)
    return replace(new, id=thread_id)


def _is_copy(new: Thread, stored: Thread) -> bool:
    """Files reuse ids such as "1", so the text decides. A few comments may have been edited."""
    same = [
        stored.by_id[c.id].text == c.text
        for c in new.comments
        if c.id in stored.by_id and not c.is_blank
    ]
    return new.topic == stored.topic and (
        sum(same) >= 0.8 * len(same) if same else not stored.comments
    )
