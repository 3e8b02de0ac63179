"""Rows under a header, whether they came from CSV, a workbook or JSON records."""

from dataclasses import dataclass, replace
from functools import cached_property

from mootmap.core.exports.rows import COLUMNS
from mootmap.core.formats import headings, values
from mootmap.core.text import one_line
from mootmap.core.thread import unused_id

SAMPLE_ROWS = 500
EXPORT_HEADINGS = list(COLUMNS[:8])
Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    """All different, and none empty."""
    lines: list[Line]
    """Each as wide as the header."""
    notes: tuple[str, ...] = ()
    title: str = ""
    sheets: tuple[str, ...] = ()
    """A workbook's, starting with the one that was read."""
    with_addresses: "Grid | None" = None
    """Before columns of addresses were left out, if any were."""

    @classmethod
    def of(cls, header: list[str], lines: list[Line]) -> "Grid":
        """Without empty rows, repeated headers, or columns of e-mail and IP addresses."""
        width = max((len(cells) for _, cells in lines), default=0)
        header = [one_line(cell) for cell in header] + [""] * (width - len(header))
        names: dict[str, None] = {}
        for place, heading in enumerate(header, 1):
            names[unused_id(heading or f"Column {place}", names)] = None
        padded = ((n, cells + [""] * (len(header) - len(cells))) for n, cells in lines)
        filled = [
            (n, cells)
            for n, cells in padded
            if "".join(cells).strip()
            and any(a.strip() != b for a, b in zip(cells, header, strict=True))
        ]
        grid = cls(list(names), filled)
        return grid if grid.is_export else grid._without_private_columns()

    @property
    def is_export(self) -> bool:
        """Mootmap wrote it, so its cells are exact."""
        return is_export(self.headings)

    @cached_property
    def samples(self) -> dict[str, list[str]]:
        """Each column's filled cells, from rows spread over the file."""
        rows = self.lines[:: 1 + len(self.lines) // SAMPLE_ROWS]
        return {
            heading: [cell for _, cells in rows if (cell := cells[place].strip())]
            for place, heading in enumerate(self.headings)
        }

    def _without_private_columns(self) -> "Grid":
        private = [h for h, cells in self.samples.items() if _is_private(h, cells)]
        if not private:
            return self
        kept = [place for place, heading in enumerate(self.headings) if heading not in private]
        return replace(
            self,
            headings=[self.headings[place] for place in kept],
            lines=[(n, [cells[place] for place in kept]) for n, cells in self.lines],
            with_addresses=self,
            notes=(f"E-mail and IP addresses were not read ({', '.join(map(repr, private))}).",),
        )


def is_export(header: list[str]) -> bool:
    return header[: len(EXPORT_HEADINGS)] == EXPORT_HEADINGS


def _is_private(heading: str, cells: list[str]) -> bool:
    addresses = sum(" " not in cell and values.has_address(cell) for cell in cells)
    return addresses > len(cells) / 2 or (
        headings.is_private(heading) and not headings.is_prose(cells)
    )


def under_header(lines: list[Line]) -> Grid:
    """The grid of a sheet or a CSV file, wherever its header is."""
    place = headings.header_place([cells for _, cells in lines[: headings.ROWS_ABOVE_HEADER]])
    if place is None:
        grid = Grid.of([], lines)
        return replace(grid, notes=("No header was found, so the first row is data.", *grid.notes))
    header, below = lines[place][1], lines[place + 1 :]
    second, third = ([*(cells for _, cells in below[:2]), [], []])[:2]
    if any(cell.startswith('{"ImportId"') for cell in third):  # Qualtrics: codes, questions, ids
        header, below = second, below[2:]
    elif "Open-Ended Response" in second:  # SurveyMonkey: questions, then kinds of answer
        below = below[1:]
    return Grid.of(header, below)
