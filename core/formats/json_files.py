"""Tells the JSON formats apart, whether a file holds one value or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import (
    aif,
    arguebuf,
    convokit,
    discourse,
    hackernews,
    json_records,
    jsonl,
    mastodon,
    reddit,
    youtube,
)
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.records import Record

# Each has `recognises(record)` and `read(records, name)`. The first record decides.
READERS = (aif, arguebuf, reddit, hackernews, youtube, mastodon, discourse, convokit)
_OPENING = re.compile(r'\s*((\[\s*)*\{\s*["}]|\[\s*"(\\.|[^"\\])*"\s*[,\]])')
_NOT_SPACE = re.compile(r"[^\s,\ufeff]")


def recognises(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str, name: str) -> list[Discussion] | Grid:
    numbered = [(line, record) for line, value in _values(text) for record in _records(value)]
    records = [record for _, record in numbered]
    if records and jsonl.recognises(records[0]):
        discussions = []
        for line, record in numbered:
            with naming(f"line {line}"):
                discussions.append(jsonl.read(record))
        return discussions
    return read_records(records, name)


def read_records(records: list[Record], name: str) -> list[Discussion] | Grid:
    # Reddit's archives wrap their records in {"data": […]}.
    wrapped = _records(records[0].get("data")) if len(records) == 1 else []
    for candidates in filter(None, (records, wrapped)):
        for reader in READERS:
            if reader.recognises(candidates[0]):
                found: list[Discussion] = reader.read(candidates, name)
                return found
    return json_records.read(records)


def _records(value: Any) -> list[Record]:
    """The objects in a value, through any lists. A list's bare string is a comment's text."""
    found, pending = [], [value] if isinstance(value, list | dict) else []
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += item[::-1]
        elif isinstance(item, dict | str) and item:
            found.append(item if isinstance(item, dict) else {"text": item})
    return found


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line that it starts on."""
    decoder = json.JSONDecoder(strict=False)
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise MootmapError(
                f"not valid JSON at {place}: {error.msg.removesuffix(' at')}"
            ) from error
        except (RecursionError, ValueError) as error:
            raise MootmapError(
                f"line {line}: the JSON is nested too deeply (the limit is 800 levels), "
                "or a number is too long"
            ) from error
        yield line, value
