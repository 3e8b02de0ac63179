"""Filters by stance, author, confidence, review state, quality and the source's other columns."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from mootmap.app.widgets import ElidedLabel, button, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.filters import QUALITIES, STATES, Filter, column_values
from mootmap.core.discussion import Standing
from mootmap.core.text import shorten

CONFIDENCES = {
    "Under 40% sure": (0, 0.4),
    "Under 60% sure": (0, 0.6),
    "Under 80% sure": (0, 0.8),
    "80% sure or more": (0.8, 2),
}


class FilterBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.boxes: dict[str, QComboBox] = {}
        self._values: dict[str, list[object]] = {}
        self._titles = {
            "standing": "stance",
            "author": "author",
            "confidence": "confidence",
            "state": "review state",
            "quality": "quality",
            "column": "column value",
        }
        for key, title in self._titles.items():
            self.boxes[key] = box = named(
                QComboBox(minimumContentsLength=11, maxVisibleItems=20), f"Filter by {title}"
            )
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.activated.connect(lambda place, key=key: self._set(key, place))
        self._offer("standing", {standing: standing for standing in Standing})
        self._offer("confidence", CONFIDENCES)
        self._offer("state", {state: state for state in STATES})
        self._offer("quality", {quality: quality for quality in QUALITIES})
        self.count = ElidedLabel(style="muted")
        self.clear = button("Clear", lambda: workspace.set_filter(Filter()), "small")
        self.setLayout(
            row(6, *self.boxes.values(), 4, (self.count, 1), self.clear, 6, margin=5, spacing=6)
        )
        self._comments: object = None
        for signal in (
            workspace.thread_changed,
            workspace.graph_changed,
            workspace.display_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _offer(self, key: str, choices: Mapping[str, object]) -> None:
        self._values[key] = [None, *choices.values()]
        self.boxes[key].clear()
        self.boxes[key].addItems([f"Any {self._titles[key]}", *map(str, choices)])
        self.boxes[key].view().setMinimumWidth(self.boxes[key].view().sizeHintForColumn(0) + 24)

    def _set(self, key: str, place: int) -> None:
        change: dict[str, Any] = {key: self._values[key][place]}
        self._workspace.set_filter(replace(self._workspace.lens.filter, **change))

    def _refresh(self) -> None:
        workspace, wanted = self._workspace, self._workspace.lens.filter
        if self._comments is not workspace.thread.comments:
            self._comments = workspace.thread.comments
            authors = Counter(c.author for c in workspace.thread.comments if c.author)
            self._offer(
                "author", {f"{shorten(name, 40)} ({n})": name for name, n in authors.most_common()}
            )
            values = column_values(workspace.thread)
            self._offer(
                "column",
                {
                    f"{shorten(h, 40)}: {shorten(v, 40)} ({n})": (h, v)
                    for (h, v), n in values.items()
                },
            )
            self.boxes["column"].setVisible(bool(values))
        self.boxes["quality"].setVisible(bool(workspace.view.assessments or wanted.quality))
        for key, box in self.boxes.items():
            offered, value = self._values[key], getattr(wanted, key)
            box.setCurrentIndex(offered.index(value) if value in offered else -1)
        passing = wanted.select(workspace.view)
        title = f"{wanted.chosen[0]}: " if wanted.chosen else ""
        self.count.setText(
            "" if passing is None else f"{title}{len(passing):,} of {len(workspace.graph.nodes):,}"
        )
        self.clear.setEnabled(passing is not None)
