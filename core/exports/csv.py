"""CSV that a spreadsheet opens as UTF-8, and in which it finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from mootmap.core.discussion import Discussion
from mootmap.core.exports.rows import rows

# Apostrophes before the sign get one more too, so that the reader can always take one off.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FORMULA_BUT_NO_NUMBER = re.compile(rf"(?![+-]\d*[.,]?\d+\Z){_FORMULA.pattern}")


def write(discussions: list[Discussion]) -> bytes:
    return _text(rows(discussions), _FORMULA).encode("utf-8-sig")


def table(cells: Iterable[Sequence[str]]) -> bytes:
    """For programs too: a signed number stays one, and plain ASCII gets no byte order mark."""
    text = _text(cells, _FORMULA_BUT_NO_NUMBER)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _text(cells: Iterable[Sequence[str]], formula: re.Pattern[str]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if formula.match(cell) else cell for cell in row] for row in cells
    )
    return file.getvalue()
