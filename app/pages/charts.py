"""Charts in the theme's colours. Users' text goes only into ticks, which pyqtgraph draws plain."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from PySide6.QtCore import Qt  # Before pyqtgraph, which picks the Qt binding that is loaded.
from PySide6.QtGui import QWheelEvent

# isort: split
import pyqtgraph

from mootmap.app.theme import Theme, translucent
from mootmap.app.tree.shapes import font, wrapped
from mootmap.core.graph import Relation

NAME_WIDTH, ROWS_IN_VIEW = 150, 9


class Chart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()

    def restyle(self, theme: Theme, background: str) -> None:
        self.setBackground(background)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setPen(theme.border)
            axis.setTextPen(theme.muted)
            axis.setTickFont(font(10))

    def show_key(self, colours: Mapping[str, str], theme: Theme) -> None:
        """For our own names only, since a title is markup."""
        key = " &nbsp; ".join(
            f'<span style="color:{c}">■</span> {name}' for name, c in colours.items()
        )
        self.setTitle(key, color=theme.muted, size="8pt")

    def write(self, text: str, x: float, y: float, colour: str, across: float = 0.5) -> None:
        item = pyqtgraph.TextItem(text, colour, anchor=(across, 0.5))
        item.setFont(font(11))
        item.setPos(x, y)
        self.addItem(item, ignoreBounds=True)


class Bars(Chart):
    """A row for each name. Where there are many, the wheel scrolls them."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.invertY()
        self.getAxis("left").setWidth(NAME_WIDTH + 10)
        self.values = np.zeros((0, 0))

    def show_bars(
        self,
        rows: Sequence[tuple[str, Sequence[float]]],
        series: Mapping[str, str],
        theme: Theme,
        limit: float | None = None,
        digits: int = 0,
        stacked: bool = False,
    ) -> None:
        self.clear()
        self.restyle(theme, theme.card)
        self.values = values = np.array([row for _, row in rows], float).reshape(-1, len(series))
        places, height = np.arange(len(rows)), 0.7 if stacked else 0.8 / len(series)
        ends = values.cumsum(axis=1) if stacked else values
        for number, colour in enumerate(series.values() if rows else ()):
            middles = places + (0 if stacked else (number + 0.5) * height - 0.4)
            end, start = ends[:, number], ends[:, number] - values[:, number]
            self.addItem(
                pyqtgraph.BarGraphItem(
                    x0=start,
                    x1=end,
                    y=middles,
                    height=height * 0.9,
                    brush=colour,
                    pen=pyqtgraph.mkPen(None),
                )
            )
            for x, y in zip(end, middles, strict=True) if not stacked and len(rows) <= 50 else ():
                self.write(f"{x:.{digits}f}", x, y, theme.text, across=0)
        names = ["".join(wrapped(name, NAME_WIDTH, 1, 10)) for name, _ in rows]
        self.getAxis("left").setTicks([list(enumerate(names))])
        self.show_key(series, theme)
        self.setXRange(0, 1.12 * (limit or ends.max(initial=1)), padding=0)
        self.setLimits(yMin=-0.5, yMax=max(len(rows), 3) - 0.5)
        self.setYRange(-0.5, min(max(len(rows), 3), ROWS_IN_VIEW) - 0.5, padding=0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.getViewBox().translateBy(y=-event.angleDelta().y() / 60)


class Matrix(Chart):
    def show_counts(self, counts: Counter[tuple[Relation, Relation]], theme: Theme) -> None:
        self.clear()
        self.restyle(theme, theme.card)
        self.invertY()
        most = max(counts.values(), default=1)
        for y, truth in enumerate(Relation):
            for x, guess in enumerate(Relation):
                count = counts[truth, guess]
                shade = translucent(
                    theme.supports if truth is guess else theme.attacks, 0.05 + 0.55 * count / most
                )
                self.addItem(
                    pyqtgraph.BarGraphItem(
                        x=[x],
                        y=[y],
                        width=0.96,
                        height=0.92,
                        brush=shade,
                        pen=pyqtgraph.mkPen(None),
                    )
                )
                self.write(f"{count:,}", x, y, theme.text)
        for side, word in (("left", "truly"), ("bottom", "model:")):
            self.getAxis(side).setTicks([[(i, f"{word} {r}") for i, r in enumerate(Relation)]])
        self.getAxis("left").setWidth(84)
        self.setRange(xRange=(-0.5, 2.5), yRange=(-0.5, 2.5), padding=0)


class Lines(Chart):
    def show_lines(
        self, curves: Mapping[str, Mapping[int, float]], steps: int, theme: Theme
    ) -> None:
        self.clear()
        self.restyle(theme, theme.panel)
        colours = dict(zip(curves, (theme.accent, theme.against, theme.supports), strict=False))
        for name, colour in colours.items():
            symbol = {"symbol": "o", "symbolSize": 6, "symbolPen": None, "symbolBrush": colour}
            marks = symbol if len(curves[name]) < 25 else {}
            self.plot(
                list(curves[name]),
                list(curves[name].values()),
                pen={"color": colour, "width": 1.5},
                antialias=True,
                **marks,
            )
        self.show_key(colours, theme)
        self.setXRange(0, max(steps, 1), padding=0.02)
