"""A project's scores, for the model alone and after each step of correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from mootmap.core import metrics
from mootmap.core.edits import Edit, Field, in_force
from mootmap.core.graph import Graph
from mootmap.core.metrics import Scores
from mootmap.core.reshaping import by_comment
from mootmap.core.resolve import resolve

MAX_STEPS = 100
"""How many of the latest steps a curve shows."""


@dataclass(frozen=True)
class Scorable:
    """A snapshot of a thread that has both a prediction and a gold graph."""

    id: str
    gold: Graph
    prediction: Graph
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Curve:
    model: Scores
    points: list[tuple[int, Scores]]
    """The number of steps taken (undo is one too), and the scores then."""
    threads: int
    caveats: tuple[str, ...]

    @property
    def corrected(self) -> Scores:
        return self.points[-1][1]


class Scoreboard:
    """Replays the edit log, so curves survive a restart, and remembers what it has scored."""

    def __init__(self) -> None:
        self._scored: dict[str, tuple[Graph, Graph, dict[int, Scores]]] = {}

    def curve(self, threads: Sequence[Scorable]) -> Curve:
        edits = sorted((edit for t in threads for edit in t.edits), key=lambda edit: edit.order)
        steps = [list(group) for _, group in groupby(edits, lambda edit: edit.action)]
        applied = dict.fromkeys((t.id for t in threads), 0)
        points = []
        for number, step in enumerate([[], *steps]):
            for edit in step:
                applied[edit.thread] += 1
            if number >= len(steps) - MAX_STEPS:
                points.append(
                    (number, metrics.mean(self._after(t, applied[t.id]) for t in threads))
                )
        caveats = tuple(
            dict.fromkeys(
                caveat for t in threads for caveat in t.prediction.caveats + t.gold.caveats
            )
        )
        if any(e.change.field in (Field.SOURCES, Field.MERGE) for e in in_force(edits)):
            caveats += (metrics.RESHAPED,)
        if any(len(t.prediction.nodes) > len(t.gold.nodes) for t in threads):
            caveats += ("Comments added after the gold graph are not scored.",)
        return Curve(
            metrics.mean(self._after(t, 0) for t in threads), points, len(threads), caveats
        )

    def _after(self, thread: Scorable, edits: int) -> Scores:
        gold, prediction, known = self._scored.get(thread.id, (None, None, {}))
        if gold is not thread.gold or prediction is not thread.prediction:
            known = {}
            self._scored[thread.id] = thread.gold, thread.prediction, known
        if edits not in known:
            graph = by_comment(resolve(thread.prediction, thread.edits[:edits]))
            # Comments imported after the gold graph was frozen cannot be right or wrong.
            known[edits] = metrics.compare(thread.gold, graph.limited_to(thread.gold.nodes))
        return known[edits]
