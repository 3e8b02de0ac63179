"""Tables that are read and written by their columns' names, rather than as threads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mootmap.core import formats
from mootmap.core.errors import MootmapError, naming
from mootmap.core.exports import csv
from mootmap.core.files import check_target, save
from mootmap.core.formats import headings
from mootmap.core.formats.grid import Grid


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]
    lines: list[int]

    @classmethod
    def read(
        cls, path: Path, encoding: str | None = None, sheet: str | None = None
    ) -> "Table | None":
        """None if the file is in another format."""
        with naming(path):
            content = formats.load(path, encoding, formats.Choices(sheet=sheet)).content
        if not isinstance(content, Grid):
            return None
        grid = content.with_addresses or content
        return cls(grid.headings, [cells for _, cells in grid.lines], [n for n, _ in grid.lines])

    def column(self, *names: str) -> list[str] | None:
        """The cells under the first of these headings, however it is spelled."""
        places = {headings.plain(h): place for place, h in reversed(list(enumerate(self.headings)))}
        place = next((places[name] for name in names if name in places), None)
        return None if place is None else [row[place].strip() for row in self.rows]

    def required(self, *names: str, layout: str) -> list[str]:
        if (cells := self.column(*names)) is None:
            raise MootmapError(f"it has no column {names[0]!r}; {layout}")
        return cells


def check_output(path: Path, *inputs: Path) -> None:
    """Before any long work."""
    with naming(path):
        if path.suffix.lower() != ".csv":
            raise MootmapError("end the name in .csv")
        check_target(path, *inputs)


def write(rows: Iterable[Sequence[str]], path: Path) -> None:
    save(csv.table(rows), path)
