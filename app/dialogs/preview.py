"""The first rows of a file, under a box for each column that says what it holds."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem

from mootmap.app.widgets import named
from mootmap.core.formats.choices import ROLES
from mootmap.core.formats.columns import Columns
from mootmap.core.formats.grid import Grid
from mootmap.core.text import shorten

ROWS, MOST_COLUMNS = 20, 300
OTHER, TEXT = "other", "text"
TITLES = {OTHER: "To filter by", TEXT: "Text", **{role: role.capitalize() for role in ROLES}}
TITLES["parent"] = "Reply to"


class Preview(QTableWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        named(self, "Preview")
        self.boxes: dict[str, QComboBox] = {}
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setStretchLastSection(True)

    def show_rows(self, headings: list[str], rows: list[list[str]]) -> None:
        self.boxes = {}
        self.setRowCount(0)
        self.setColumnCount(min(len(headings), MOST_COLUMNS))
        self.setHorizontalHeaderLabels([shorten(heading, 80) for heading in headings])
        for number, cells in enumerate(rows[:ROWS]):
            self.insertRow(number)
            for place, cell in enumerate(cells[:MOST_COLUMNS]):
                self.setItem(number, place, QTableWidgetItem(shorten(cell, 200)))

    def show_grid(self, grid: Grid, columns: Columns) -> None:
        self.show_rows(grid.headings, [[], *(cells for _, cells in grid.lines[:ROWS])])
        roles = {h: role for role, h in columns.roles.items()} | dict.fromkeys(columns.texts, TEXT)
        for place, heading in enumerate(grid.headings[:MOST_COLUMNS]):
            self.boxes[heading] = box = named(QComboBox(), f"What {heading} holds")
            for role, title in TITLES.items():
                box.addItem(title, role)
            box.setCurrentIndex(max(0, box.findData(roles.get(heading))))
            box.activated.connect(lambda _, box=box: self._take(box))
            self.setCellWidget(0, place, box)
            self.setColumnWidth(place, 280 if heading in columns.texts else 115)
        if (
            columns.texts
            and (first := self.model().index(0, grid.headings.index(columns.texts[0]))).isValid()
        ):
            QTimer.singleShot(0, self, lambda: self.scrollTo(first))

    def headings_with(self, role: str) -> tuple[str, ...]:
        return tuple(h for h, box in self.boxes.items() if box.currentData() == role)

    def _take(self, taker: QComboBox) -> None:
        """Only the text may be in several columns."""
        for box in self.boxes.values():
            if box is not taker and box.currentData() == taker.currentData() != TEXT:
                box.setCurrentIndex(0)
        self.changed.emit()
