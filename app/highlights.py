"""The points that the overview, the report and the briefing single out, in words."""

from dataclasses import dataclass

from mootmap.app import wording
from mootmap.core.analysis.grouping import Grouped
from mootmap.core.analysis.overview import TOP, Figure, Overview
from mootmap.core.discussion import Discussion, Standing


@dataclass(frozen=True)
class Point:
    node: str
    text: str
    details: str
    nodes: tuple[str, ...] = ()
    """Those that its figures count."""


class Highlights:
    def __init__(self, view: Discussion, groups: Grouped) -> None:
        self._view, self._graph, self._groups = view, view.shown, groups
        self.overview = Overview(view)

    def main_points(self, side: Standing) -> list[Point]:
        """Repeated points where there are some, and the most discussed."""
        repeated = [group for group in self._groups.get(side, ()) if len(group.nodes) > 1][
            : TOP - 2
        ]
        points = [
            self._point(
                group.nodes[0],
                figure,
                f"like this: {wording.size(figure)}",
                f"{group.copies:,} with copied text" * bool(group.copies),
                text=group.name,
            )
            for group in repeated
            for figure in [self.overview.figure(group.nodes)]
        ]
        told, grouped = {p.node for p in points}, {i for g in repeated for i in g.nodes}
        for i, figure in self.overview.most_discussed(side):
            if i not in told and (len(figure.nodes) > 1 or i not in grouped):
                replies = f"with its replies: {wording.size(figure)}" * (len(figure.nodes) > 1)
                points.append(self._point(i, figure, replies))
        return points[:TOP]

    def contested(self) -> list[Point]:
        return [
            self._point(
                c.node,
                self.overview.figure([c.node, *c.supports.nodes, *c.attacks.nodes]),
                self._view.standings[c.node],
                f"attacked in {wording.size(c.attacks)}, supported in {c.supports.comments:,}",
            )
            for c in self.overview.contested()
        ]

    def unanswered(self) -> list[Point]:
        return [
            self._point(
                i,
                self.overview.figure([i]),
                self._view.standings[i],
                wording.link(self._view, self._graph.nodes[i].link),
            )
            for i in self.overview.unanswered().nodes[:TOP]
        ]

    def strongest(self, side: Standing) -> list[tuple[Point, Point | None]]:
        """Each with its best rebuttal, if it has one."""

        def point(i: str, *details: str) -> Point:
            return self._point(
                i, self.overview.figure([i]), wording.quality(self._view, i), *details
            )

        return [
            (point(i), point(rebuttal)) if rebuttal else (point(i, "no rebuttal"), None)
            for i, rebuttal in self.overview.strongest(side)
        ]

    def _point(self, node_id: str, figure: Figure, *details: str, text: str = "") -> Point:
        return Point(
            node_id,
            text or wording.line(self._view, node_id),
            wording.joined(wording.number(self._view, node_id), *details, self.basis(figure)),
            figure.nodes,
        )

    def basis(self, figure: Figure) -> str:
        """Nobody can tell how a reference graph was reviewed."""
        return wording.basis(figure) if self._graph.model else ""
