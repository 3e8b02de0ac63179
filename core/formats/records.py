"""Checked access to the fields of JSON objects."""

from typing import Any

from mootmap.core.errors import MootmapError


def optional_text(record: dict[str, Any], key: str) -> str | None:
    value = record.get(key)
    if value is None:
        return None
    if isinstance(value, bool | list | dict):
        raise MootmapError(f'"{key}" must be a string')
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).encode(errors="replace").decode()  # JSON can hold half of an emoji


def text(record: dict[str, Any], key: str) -> str:
    value = optional_text(record, key)
    if value is None:
        raise MootmapError(f'"{key}" is missing')
    return value


def optional_count(record: dict[str, Any], key: str) -> int | None:
    value = record.get(key)
    return value if type(value) is int and 0 <= value < 2**63 else None


def objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    value = record.get(key)
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise MootmapError(f'"{key}" must be a list of objects')
    return value


def child(record: dict[str, Any], key: str) -> dict[str, Any]:
    value = record.get(key)
    if not isinstance(value, dict):
        raise MootmapError(f'"{key}" must be an object')
    return value
