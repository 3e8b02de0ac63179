"""The three headline scores over the steps of correction."""

from mootmap.app.pages.charts import Chart
from mootmap.app.theme import Theme
from mootmap.core.scoreboard import Curve
from mootmap.core.text import counted

SYMBOLS = {"position_f1": "o", "stance_f1": "s", "rouge2": "t1"}


class ScorePlot(Chart):
    def __init__(self) -> None:
        super().__init__("Scores over the edits")
        self.setMinimumHeight(96)
        self.setYRange(0, 1, padding=0.08)
        self.getAxis("left").setTicks([[(0, "0"), (0.5, "0.5"), (1, "1")]])
        self.getAxis("left").setWidth(24)
        self.lines = {name: self.plot(antialias=True) for name in SYMBOLS}

    def show_curve(self, curve: Curve, theme: Theme) -> dict[str, str]:
        """Returns each line's colour, by which the table names it."""
        colours = dict(zip(SYMBOLS, (theme.in_favour, theme.supports, theme.against), strict=True))
        steps = [step for step, _ in curve.points]
        for name, line in self.lines.items():
            values = [getattr(scores, name) for _, scores in curve.points]
            marks = {
                "symbol": SYMBOLS[name] if len(steps) < 25 else None,
                "symbolSize": 6,
                "symbolPen": None,
            }
            line.setData(
                steps,
                values,
                pen={"color": colours[name], "width": 2},
                symbolBrush=colours[name],
                **marks,
            )
        first, last = steps[0], max(steps[-1], 4)
        self.setXRange(first, last, padding=0.14)
        ticks = {steps[-1]: counted(steps[-1], "edit"), first: str(first or "model")}
        self.getAxis("bottom").setTicks([list(ticks.items())])
        self.restyle(theme, theme.panel)
        return colours
