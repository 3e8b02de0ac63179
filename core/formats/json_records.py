"""Plain JSON records as a grid: flat or nested, in a list or inside an object."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mootmap.core.errors import MootmapError
from mootmap.core.formats import headings
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.records import Record, first_text, scalars
from mootmap.core.thread import TOPIC, content_id

MAX_KEYS, KEY_DEPTH = 1000, 4
_REPLIES = "replies", "children", "comments", "responses", "answers"
_TITLES = "topic", "title", "question", "claim"
Row = dict[str, str]


def read(records: list[Record]) -> Grid:
    rows: list[Row] = []
    title = ""
    for record in records:
        members = _members(record, is_alone=len(records) == 1)
        if members is None:
            rows += _rows([record])
            continue
        about = dict(scalars(record, "id", *_TITLES))
        title = first_text(about, *_TITLES)
        if len(records) > 1 and (title or "id" in about):
            shared = {"thread": about.get("id", title), "topic": title or about["id"]}
            rows += [shared | row for row in _rows(members)]
        else:
            rows += _rows(members)
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if len(keys) > MAX_KEYS:
        raise MootmapError(f"its records have more than the limit of {MAX_KEYS:,} different keys")
    lines = [(n, [row.get(key, "") for key in keys]) for n, row in enumerate(rows, 1)]
    return replace(Grid.of(keys, lines), title=title if len(records) == 1 else "")


def _members(record: Record, is_alone: bool) -> list[Record] | None:
    """The comments of a record that only wraps them, or None if it is a comment itself."""
    keys = [key for key, _ in scalars(record)]
    has_text = headings.sure_text(keys) or any(map(headings.is_likely_text, keys))
    has_title = any(key in keys for key in _TITLES)
    if is_alone and not has_text and (columns := _by_column(record)):
        return columns
    inner = [record, *(value for value in record.values() if isinstance(value, dict))]
    lists = [
        found
        for holder in inner
        for key, value in holder.items()
        if (key in (*_REPLIES, "posts", "items", "data") or (is_alone and not has_text))
        and (found := _as_records(value, strings=not has_text))
    ]
    if lists and (not has_text or has_title or (is_alone and "comments" in record)):
        is_comment = not has_title and not is_alone and headings.sure_text(list(_flat(record)))
        return None if is_comment else max(lists, key=lambda found: len(str(found[:200])))
    if is_alone and record and all(isinstance(value, dict) for value in record.values()):
        return [{"id": key} | value for key, value in record.items()]
    return None


def _by_column(record: Record) -> list[Record]:
    """What pandas writes: a list, or an object by row number, under each heading."""
    if isinstance(record.get("columns"), list) and isinstance(record.get("data"), list):
        rows = (row for row in record["data"] if isinstance(row, list))
        return [dict(zip(map(str, record["columns"]), row, strict=False)) for row in rows]
    columns = [
        list(value.values())
        if isinstance(value, dict) and all(map(str.isdecimal, value))
        else value
        for value in record.values()
    ]
    if not all(isinstance(c, list) and c and not isinstance(c[0], dict | list) for c in columns):
        return []
    if len(set(map(len, columns))) != 1:
        return []
    return [dict(zip(record, row, strict=True)) for row in zip(*columns, strict=True)]


def _as_records(value: Any, strings: bool = False) -> list[Record]:
    items = value if isinstance(value, list) else []
    return [
        item if isinstance(item, dict) else {"text": item}
        for item in items
        if isinstance(item, dict) or (strings and isinstance(item, str))
    ]


def _rows(records: list[Record]) -> Iterator[Row]:
    """Each record, then the replies that are nested in it."""
    pending = [(record, TOPIC) for record in reversed(records)]
    while pending:
        record, parent = pending.pop()
        row = _flat(record)
        nests = [record[key] for key in _REPLIES if isinstance(record.get(key), list | dict)]
        if nests or parent != TOPIC:
            known = headings.known_columns(list(row))
            own_id = row.setdefault(known.get("id", "id"), content_id(f"{parent} {row}"))
            row["reply_to"] = row.get(known.get("parent", "")) or parent
            lists = [
                v for nest in nests for v in (nest.values() if isinstance(nest, dict) else [nest])
            ]
            pending += [(r, own_id) for replies in lists for r in _as_records(replies)][::-1]
        yield row


def _flat(record: Record) -> Row:
    """{"user": {"name": "ann"}} gives the key "user.name"."""
    row: Row = {}
    level = [("", record)]
    for _ in range(KEY_DEPTH):
        for prefix, item in level:
            row |= {prefix + key: value for key, value in scalars(item)}
            row |= {prefix + k: str(v) for k, v in item.items() if isinstance(v, bool)}
            row |= {prefix + k: "" for k, v in item.items() if v is None and not prefix}
        level = [
            (f"{prefix}{key}.", value)
            for prefix, item in level
            for key, value in item.items()
            if isinstance(value, dict) and key not in _REPLIES
        ]
    return row
