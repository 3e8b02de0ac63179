"""Tells the JSON formats apart, whether a file holds one value or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import jsonl, reddit

_OPENING = re.compile(r'\s*(\[\s*)*\{\s*"')
_NOT_SPACE = re.compile(r"\S")


def recognises(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str) -> list[Discussion]:
    discussions = []
    for line, value in _values(text):
        with naming(f"line {line}"):
            if reddit.recognises(value):
                discussions.append(reddit.read(value))
            else:
                discussions += map(jsonl.read, value if isinstance(value, list) else [value])
    return discussions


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
                f"line {line}: the JSON is nested too deeply, or a number is too long"
            ) from error
        yield line, value
