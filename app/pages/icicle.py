"""The whole debate on one screen: each node is as tall as its branch, and coloured by stance."""

from bisect import bisect_right
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent

from mootmap.app import wording
from mootmap.app.pages.page import Page
from mootmap.app.tree.shapes import draw_box, draw_text, pen, text_width
from mootmap.app.workspace import Workspace
from mootmap.core.discussion import Standing

MARGIN, FOOTER = 12, 30
SHRINK = 0.8
"""Each level is this much as wide as the one before, so that a deep chain leaves room for text."""
LEAST_LEVEL = 4


@dataclass(frozen=True, slots=True)
class _Cell:
    depth: int
    top: int
    size: int
    """In rows, of which each node has one."""


class Icicle(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Map of the whole debate")
        self._cells: dict[str, _Cell] = {}
        self._edges = [0.0]
        self._picture: QPixmap | None = None
        self._hovered: str | None = None
        self.setMouseTracking(True)
        workspace.folded.connect(self.invalidate)

    def refresh(self) -> None:
        view, root = self.workspace.view, self.workspace.lens.root
        graph, ranks = view.shown, {standing: rank for rank, standing in enumerate(Standing)}
        sizes, order = graph.branch_sizes, [root]
        self._cells = {root: _Cell(0, 0, max(1, sizes[root]))}
        for node_id in order:
            cell, children = self._cells[node_id], graph.children[node_id]
            top = cell.top
            for child in sorted(children, key=lambda i: (ranks[view.standings[i]], -sizes[i])):
                self._cells[child] = _Cell(cell.depth + 1, top, sizes[child] + 1)
                top += sizes[child] + 1
            order += children
        levels, room = self._cells[order[-1]].depth + 1, self.width() - 2 * MARGIN
        shares = [0.55, *(SHRINK**level for level in range(levels - 1))]
        least, total = min(LEAST_LEVEL, room / levels / 2), sum(shares)
        self._edges = [MARGIN]
        for share in shares:
            self._edges.append(self._edges[-1] + least + (room - least * levels) * share / total)
        self._row = (self.height() - MARGIN - FOOTER) / self._cells[root].size
        self._picture = self._hovered = None
        self.update()

    def follow_selection(self) -> None:
        self.update()

    def box(self, node_id: str) -> QRectF:
        cell = self._cells[node_id]
        left, right = self._edges[cell.depth : cell.depth + 2]
        return QRectF(left, MARGIN + cell.top * self._row, right - left, cell.size * self._row)

    def node_at(self, position: QPoint) -> str | None:
        depth, row = (
            bisect_right(self._edges, position.x()) - 1,
            (position.y() - MARGIN) / self._row,
        )
        hits = (i for i, c in self._cells.items() if c.depth == depth and 0 <= row - c.top < c.size)
        return next(hits, None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.invalidate()

    def paintEvent(self, event: QPaintEvent) -> None:
        workspace, theme = self.workspace, self.workspace.theme
        self._picture = self._picture or self._paint_cells()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for node_id in self._cells.keys() & workspace.selection:
                draw_box(
                    painter, self.box(node_id).adjusted(-1, -1, 0, 0), None, pen(theme.text, 2.5), 2
                )
            at = QPointF(MARGIN, self.height() - 10)
            if self._hovered:
                text = ": ".join(
                    f(workspace.view, self._hovered) for f in (wording.byline, wording.line)
                )
                draw_text(painter, at, text, theme.text, 12, width=self.width() - 2 * MARGIN)
                return
            for standing in (Standing.FOR, Standing.AGAINST, Standing.SET_ASIDE):
                draw_box(
                    painter,
                    QRectF(at.x(), at.y() - 10, 11, 11),
                    theme.of_standing(standing),
                    radius=2,
                )
                draw_text(painter, at + QPointF(16, 0), standing, theme.muted, 12)
                at += QPointF(32 + text_width(standing, 12), 0)
            hint = (
                "Height is the size of a branch; replies lie to the right. Double-click to focus."
            )
            draw_text(painter, at, hint, theme.muted, 12, width=max(1, self.width() - at.x()))

    def _paint_cells(self) -> QPixmap:
        workspace, view, theme = self.workspace, self.workspace.view, self.workspace.theme
        passing = workspace.lens.filter.select(view)
        if passing is None and workspace.found is not None:
            passing = set(workspace.found.get(view.thread.id, ()))
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(QColor(theme.canvas))
        colours = {s: QColor(theme.of_standing(s)) for s in (None, *Standing)}
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for node_id in self._cells:
                box, standing = self.box(node_id), view.standings.get(node_id)
                box.adjust(0, 0, -min(2, box.width() / 5), -1 if box.height() > 4 else 0)
                is_out = standing and passing is not None and node_id not in passing
                painter.fillRect(box, QColor(theme.border) if is_out else colours[standing])
                if box.height() >= 17 and box.width() >= 70:
                    draw_text(
                        painter,
                        box.topLeft() + QPointF(6, min(17, box.height() / 2 + 4)),
                        wording.line(view, node_id),
                        theme.muted if is_out else theme.on_accent,
                        12,
                        width=box.width() - 12,
                        lines=max(1, min(8, int((box.height() - 8) / 15))),
                    )
        return picture

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self.node_at(event.position().toPoint())
        self.update()

    def leaveEvent(self, event: object) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node_id = self.node_at(event.position().toPoint())
        if node_id and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.workspace.toggle_selected(node_id)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.workspace.select(node_id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On the branch in focus, it steps back out."""
        workspace = self.workspace
        if node_id := self.node_at(event.position().toPoint()):
            outer = next(workspace.graph.ancestors(node_id), node_id)
            workspace.focus_on(outer if node_id == workspace.lens.root else node_id)
