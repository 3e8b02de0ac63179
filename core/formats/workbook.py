"""xlsx workbooks. Sheets with the same header are read as one table."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date, time
from itertools import zip_longest
from typing import Any

from mootmap.core.errors import MootmapError
from mootmap.core.formats import grid, headings, limits
from mootmap.core.formats.grid import Grid, Line

SHEET = "Sheet name"
"""The heading of the column that says which sheet a row is from."""
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F]|FFF[EF])_")
_REAL_FORMULA = re.compile(r"=(_xlfn\.)?[A-Z.]+(\(|\d)")


def read(data: bytes, wanted: str | None) -> Grid:
    sheets = _sheets(data, formulas=True)
    if any(c[:1] == "=" for lines in sheets.values() for _, cells in lines for c in cells):
        _fill_in_results(sheets, _sheets(data, formulas=False))
    grids = {name: grid.under_header(lines) for name, lines in sheets.items() if lines}
    if not grids:
        raise MootmapError("it is empty")
    if wanted and wanted not in grids:
        raise MootmapError(f"it has no sheet {wanted!r}, only {', '.join(map(repr, grids))}")
    first = wanted or max(grids, key=lambda name: _promise(grids[name]))
    chosen = replace(grids[first], sheets=tuple(dict.fromkeys([first, *grids])))
    alike = [first] if wanted else [n for n, g in grids.items() if g.headings == chosen.headings]
    if len(alike) > 1:
        lines = [(n, [*cells, name]) for name in alike for n, cells in grids[name].lines]
        chosen = replace(
            chosen, headings=[*chosen.headings, SHEET], lines=lines, with_addresses=None
        )
    if not wanted and not chosen.is_export and (others := [n for n in grids if n not in alike]):
        note = f"Read the sheet {first!r}, not {', '.join(map(repr, others))}."
        chosen = replace(chosen, notes=(note, *chosen.notes))
    return chosen


def _promise(sheet: Grid) -> tuple[bool, bool, int]:
    has_prose = any(map(headings.is_prose, sheet.samples.values()))
    is_known = headings.known_count(sheet.headings) > 0
    return sheet.is_export, is_known, len(sheet.lines) * (1 + 10 * has_prose)


def _fill_in_results(sheets: dict[str, list[Line]], results: dict[str, list[Line]]) -> None:
    """A comment that starts with "=" becomes a formula with no result, and so stays as typed."""
    for name, lines in sheets.items():
        computed = dict(results[name])
        for number, cells in lines:
            for place, (cell, result) in enumerate(zip_longest(cells, computed.get(number, ()))):
                if (result and result != "#NAME?") or _REAL_FORMULA.match(cell):
                    cells[place] = result or ""


def _sheets(data: bytes, formulas: bool) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other unread parts
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
            with closing(book):
                shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
                return {sheet.title: list(_lines(sheet)) for sheet in shown}
    except MootmapError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file.
        raise MootmapError("a damaged workbook; open it and save it again as .xlsx") from error


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    seen = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if (seen := seen + 1 + len(row)) > limits.CELLS:
            raise MootmapError(f"a sheet is larger than the limit of {limits.CELLS:,} cells")
        cells = list(map(_text, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return (
        ""
        if value is None
        else _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), str(value))
    )
