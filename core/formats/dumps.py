"""Dumps with a comment a line, from Reddit or ConvoKit. They are streamed, so any size will do."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mootmap.core.errors import MootmapError
from mootmap.core.formats import convokit, reddit, sources
from mootmap.core.formats.accounts import tally
from mootmap.core.formats.records import Record, first_text
from mootmap.core.formats.sources import Source
from mootmap.core.progress import OnProgress
from mootmap.core.text import shorten

MAX_LINE_BYTES = 10_000_000
# Past so many titles, only busy threads get one, which bounds the memory of a listing.
MANY_TITLES, BUSY = 100_000, 5
REPORT_EVERY = 5000


class Listed(NamedTuple):
    id: str
    comments: int
    title: str


@dataclass(frozen=True)
class Listing:
    """A file's threads, without their comments."""

    sizes: Counter[str]
    titles: dict[str, str]

    def largest_first(self) -> Iterator[Listed]:
        for thread_id in sorted(self.sizes, key=self.sizes.__getitem__, reverse=True):
            yield Listed(thread_id, self.sizes[thread_id], self.titles.get(thread_id, ""))


def is_dump(path: Path) -> bool:
    with sources.opened(path) as source:
        record = _record(source.file.readline(MAX_LINE_BYTES))
        return _thread_of(record) is not None and bool(source.file.read(100).strip())


def listing(path: Path, on_progress: OnProgress) -> Listing:
    sizes: Counter[str] = Counter()
    titles: dict[str, str] = {}
    with sources.opened(path) as source:
        for line in _lines(source, on_progress):
            record = _record(line)
            if (thread := _thread_of(record)) is None:
                continue
            if "title" in record or record.get("id") == thread:
                titles[thread] = _title(record)
                continue
            size = sizes[thread] = sizes.get(thread, 0) + 1
            if thread not in titles and (size >= BUSY or len(titles) < MANY_TITLES):
                titles[thread] = _title(record)
        conversations = conversations_beside(source)
    stated = {i: title for i in conversations if (title := convokit.title_in(conversations, i))}
    titles.update(stated)
    return Listing(sizes, titles)


def extract(
    source: Source, threads: Collection[str], on_progress: OnProgress
) -> tuple[list[Record], tuple[str, ...]]:
    """The records of these threads, or of all if none is named. Returns notes too."""
    wanted = {*threads, *map(reddit.bare, threads)}
    # Looking for a few ids in a line is far quicker than decoding it.
    is_few = len(wanted) <= 20 and all(i.isascii() and i.replace("_", "").isalnum() for i in wanted)
    marks = [i.encode() for i in wanted] if is_few else []
    records, size, damaged = [], 0, 0
    for line in _lines(source, on_progress):
        if line.isspace() or (marks and not any(mark in line for mark in marks)):
            continue
        record = _record(line)
        if (thread := _thread_of(record)) is None:
            damaged += 1
        elif not wanted or thread in wanted:
            records.append(record)
            size += len(line)
            sources.check_size(size, "choose fewer threads (--list-threads, --thread)")
    return records, tally("Lines that are damaged or are not comments, left out", damaged)


def conversations_beside(source: Source) -> Record:
    return _record(source.beside(convokit.CONVERSATIONS))


def _lines(source: Source, on_progress: OnProgress) -> Iterator[bytes]:
    for number, line in enumerate(iter(partial(source.file.readline, MAX_LINE_BYTES), b""), 1):
        if len(line) == MAX_LINE_BYTES:
            limit = f"{MAX_LINE_BYTES // 10**6} MB"
            raise MootmapError(f"line {number:,} is longer than the limit of {limit}")
        if not number % REPORT_EVERY:
            on_progress(source.progress())
        yield line


def _record(line: bytes) -> Record:
    """Empty for a damaged line. Some months of Reddit's dumps have runs of null bytes."""
    try:
        record = json.loads(line.lstrip(b"\0"))
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _thread_of(record: Record) -> str | None:
    return reddit.thread_of(record) or convokit.thread_of(record)


def _title(record: Record) -> str:
    title = reddit.title_of(record) or first_text(record, "body", "text")
    subreddit = first_text(record, "subreddit")
    return shorten(f"r/{subreddit}: {title}" if subreddit else title, 90)
