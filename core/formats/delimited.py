"""CSV and its kin: commas, semicolons, tabs or bars between cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from mootmap.core.errors import MootmapError
from mootmap.core.formats import grid, headings
from mootmap.core.formats.grid import Grid, Line

ONE_COLUMN = "\x1f"
"""A delimiter that never occurs, so that commas are text."""
_ESCAPE = re.compile(r"\A'(?='*[=+\-@\t\r])")
_SEPARATOR_LINE = re.compile(r'\A"?sep=.?"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)  # Overlong comments get a clearer refusal later.


def recognises(text: str, suffix: str) -> bool:
    if suffix in (".csv", ".tsv", ".tab"):
        return True
    delimiter, place, rows = _dialect(text)
    if place is None or delimiter == ONE_COLUMN:
        return False
    below = [row for row in rows[place + 1 : place + 6] if row]
    is_regular = place == 0 and all(len(row) == len(rows[0]) for row in below)
    is_tabbed = is_regular and delimiter == "\t" and len(below) > 1 and all(rows[0][:2])
    return is_tabbed or headings.known_count(rows[place]) > (1 if is_regular else 2)


def read(text: str) -> Grid:
    text = _SEPARATOR_LINE.sub("", text)
    delimiter, place, rows = _dialect(text)
    header = [] if place is None else rows[place]
    lines = _lines(text, delimiter, len(header), is_exact=grid.is_export(header))
    for number, cells in lines[place + 1 :] if place is not None else ():
        if "".join(cells[len(header) :]).strip():
            raise MootmapError(
                f"line {number} has {len(cells)} cells but the header has {len(header)}; "
                f"put quotes around text that holds {delimiter!r}"
            )
    for _, cells in lines:
        cells[:] = [_ESCAPE.sub("", cell) if cell[:1] == "'" else cell for cell in cells]
    return grid.under_header(lines)


def _dialect(text: str) -> tuple[str, int | None, list[list[str]]]:
    """The delimiter that gives the most known headings, or else even rows; the header; a sample."""
    found = []
    for delimiter in f"{ONE_COLUMN},;\t|":
        file = io.StringIO(text[:300_000], newline="")
        rows = list(islice(csv.reader(file, delimiter=delimiter, skipinitialspace=True), 200))
        place = headings.header_place(rows)
        header = [] if place is None else rows[place]
        widths = Counter(len(row) for row in rows[place or 0 :] if row)
        width, times = widths.most_common(1)[0] if widths else (0, 0)
        is_even = width > 1 and times >= 0.8 * widths.total() and len(header) in (0, width)
        known = headings.known_count(header)
        rank = known, is_even * width, len(header) * bool(known)
        found.append((rank, (delimiter, place, rows)))
    return max(found, key=lambda entry: entry[0])[1]


def _lines(text: str, delimiter: str, width: int, is_exact: bool) -> list[Line]:
    lines: list[Line] = []
    # People pad cells with spaces, also after a closing quote.
    padding = rf'(?<=[^"{delimiter}\s]") +(?=[{delimiter}\r\n]|\Z)'
    source = io.StringIO(text if is_exact else re.sub(padding, "", text), newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=not is_exact, strict=True)
    number = 1
    try:
        for cells in reader:
            lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        # Some programs never quote, so a quotation mark is just text.
        rows = [line.rstrip("\r\n").split(delimiter) for line in io.StringIO(text, newline="")]
        is_unquoted = delimiter == "\t" or all(c.count('"') % 2 == 0 for row in rows for c in row)
        if is_unquoted and all(len(row) == (width or len(rows[0])) for row in rows if any(row)):
            return list(enumerate(rows, 1))
        raise MootmapError(
            f"line {number} has a quotation mark that is not closed or not doubled"
        ) from error
    return lines
