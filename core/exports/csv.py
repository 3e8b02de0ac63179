"""CSV that a spreadsheet opens as UTF-8, and in which it finds no formula."""

import csv
import io
import re

from mootmap.core.discussion import Discussion
from mootmap.core.exports.rows import rows

# Apostrophes before the sign get one more too, so that the reader can always take one off.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write(discussions: list[Discussion]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows(discussions)
    )
    return file.getvalue().encode("utf-8-sig")
