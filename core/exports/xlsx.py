"""A workbook of one sheet, in which every cell but a score is text."""

import io

import xlsxwriter

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.exports.rows import COLUMNS, SCORES, rows

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_WIDTHS = {"topic": 30, "text": 70, "summary": 50, "note": 30}


def write(discussions: list[Discussion]) -> bytes:
    header, *body = rows(discussions)
    _check_limits(body)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Comments")
        # The text format keeps a cell from turning into a formula when someone edits it.
        style = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        number = book.add_format({"valign": "top"})
        sheet.write_row(0, 0, header, book.add_format({"bold": True, "bottom": 1}))
        for column, name in enumerate(header):
            sheet.set_column(column, column, _WIDTHS.get(name, max(11, len(name) + 4)), style)
        for place, row in enumerate(body, 1):
            for column, cell in enumerate(row):
                if cell and header[column] in SCORES and cell != "yes":
                    sheet.write_number(place, column, float(cell), number)
                elif cell:
                    sheet.write_string(place, column, cell, style)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(body), len(header) - 1)
        sheet.ignore_errors({"number_stored_as_text": f"A1:XFD{MAX_ROWS}"})
    return file.getvalue()


def _check_limits(body: list[list[str]]) -> None:
    if len(body) >= MAX_ROWS:
        raise MootmapError(f"{len(body):,} rows are more than a sheet holds; write CSV")
    for row in body:
        if len(row) > MAX_COLUMNS:
            raise MootmapError(f"{len(row):,} columns are more than a sheet holds; write CSV")
        if max(map(len, row)) > MAX_CHARACTERS:
            raise MootmapError(
                f"comment {row[COLUMNS.index('id')]!r} is longer than the {MAX_CHARACTERS:,} "
                "characters that a cell holds; write CSV or JSONL"
            )
