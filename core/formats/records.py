"""Checked access to the fields of JSON objects."""

from typing import Any

from mootmap.core.errors import MootmapError

Record = dict[str, Any]


def optional_text(record: Record, key: str) -> str | None:
    value = record.get(key)
    if value is None:
        return None
    if isinstance(value, bool | list | dict):
        raise MootmapError(f'"{key}" must be a string')
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return as_text(value)


def as_text(value: object) -> str:
    return str(value).encode(errors="replace").decode()  # JSON can hold half of an emoji


def text(record: Record, key: str) -> str:
    value = optional_text(record, key)
    if value is None:
        raise MootmapError(f'"{key}" is missing')
    return value


def first_text(record: Record, *keys: str) -> str:
    """The first of the keys that holds anything, or ""."""
    return next(filter(None, (optional_text(record, key) for key in keys)), "")


def scalars(record: Any, *keys: str) -> tuple[tuple[str, str], ...]:
    """The strings and numbers of an object, or of some of its keys."""
    if not isinstance(record, dict):
        return ()
    return tuple(
        (as_text(key), text(record, key))
        for key in keys or record
        if type(record.get(key)) in (str, int, float) and record[key] != ""
    )


def optional_count(record: Record, key: str) -> int | None:
    value = record.get(key)
    if isinstance(value, str) and value.isdecimal() and len(value) < 19:
        return int(value)
    return value if type(value) is int and 0 <= value < 2**63 else None


def optional_objects(record: Record, key: str) -> list[Record]:
    return objects(record, key) if record.get(key) else []


def optional_child(record: Record, key: str) -> Record:
    value = record.get(key)
    return value if isinstance(value, dict) else {}


def objects(record: Record, key: str) -> list[Record]:
    value = record.get(key)
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise MootmapError(f'"{key}" must be a list of objects')
    return value


def child(record: Record, key: str) -> Record:
    value = record.get(key)
    if not isinstance(value, dict):
        raise MootmapError(f'"{key}" must be an object')
    return value
