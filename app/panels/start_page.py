"""What the app opens on."""

import html
import json
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea, QVBoxLayout

from mootmap import resources
from mootmap.app.widgets import ElidedLabel, button, column, holding, label, row
from mootmap.core.text import counted

SAMPLES = {
    "Town centre cars.jsonl": "A forum thread with reply links",
    "Four-day week.jsonl": "A conversation without reply links",
    "School phones.jsonl": "Answers to a consultation",
}
TAGLINE = "Turn a comment thread into a tree of supports and attacks, on your own computer."


class StartPage(QScrollArea):
    file_chosen = Signal(object)
    open_requested = Signal()
    paste_requested = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        logo = QLabel()
        logo.setPixmap(QIcon(str(resources.ICONS / "mootmap.svg")).pixmap(56, 56))
        self.sample_tiles = [
            self._sample_tile(resources.SAMPLES / name, kind) for name, kind in SAMPLES.items()
        ]
        self.recent_tiles: list[QPushButton] = []
        self._recent: QVBoxLayout = column(spacing=6)
        self._no_recent = label(
            "Projects that you open are listed here. Every edit is saved as you make it.", "muted"
        )
        content = column(
            row(
                logo,
                column(label("Mootmap", "brand"), label(TAGLINE, "muted"), spacing=0),
                None,
                spacing=16,
            ),
            18,
            row(
                button("Open a file…", self.open_requested.emit, "primary"),
                button("Paste a discussion…", self.paste_requested.emit),
                6,
                label(
                    "or drop a spreadsheet, a site’s export, an argument map or text here", "muted"
                ),
                None,
            ),
            22,
            label("SAMPLE DEBATES · INVENTED, WITH REFERENCE GRAPHS", "heading"),
            row(*((tile, 1) for tile in self.sample_tiles), spacing=12),
            22,
            label("RECENT PROJECTS", "heading"),
            self._no_recent,
            self._recent,
        )
        body = holding(content)
        body.setMaximumWidth(860)
        self.setWidget(
            holding(column(None, row(None, (body, 20), None), None, None, margin=28), "page")
        )

    def show_recent(self, projects: list[Path]) -> None:
        for tile in self.recent_tiles:
            tile.deleteLater()
        self.recent_tiles = []
        for path in projects:
            changed = datetime.fromtimestamp(path.stat().st_mtime).strftime("%d %b %Y, %H:%M")
            tile = self._tile(path, 36)
            tile.setToolTip(f"<nobr>{html.escape(str(path))}</nobr>")
            tile.setLayout(
                row(6, (ElidedLabel(path.stem), 1), label(changed, "muted"), 6, margin=8)
            )
            self._recent.addWidget(tile)
            self.recent_tiles.append(tile)
        self._no_recent.setVisible(not projects)

    def _sample_tile(self, path: Path, kind: str) -> QPushButton:
        thread = json.loads(path.read_bytes())  # The readers would delay the first window.
        tile = self._tile(path, 132)
        size = label(f"{counted(len(thread['nodes']), 'comment')} · invented", "note")
        tile.setLayout(
            column(
                label(thread["topic"], "title", wrap=True),
                None,
                label(kind, "muted"),
                size,
                margin=15,
                spacing=3,
            )
        )
        return tile

    def _tile(self, path: Path, height: int) -> QPushButton:
        tile = button("", partial(self.file_chosen.emit, path), "tile")
        tile.setAccessibleName(path.stem)
        tile.setFixedHeight(height)
        return tile
