"""Shows the workspace's tree through a camera, and keeps its place when the tree changes."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent

from mootmap.app.pages.page import Page
from mootmap.app.tree.camera import MARGIN, Camera, fitting_zoom
from mootmap.app.tree.drawing import DOT_ZOOM, Drawing
from mootmap.app.tree.layout import Layout
from mootmap.app.tree.minimap import Minimap
from mootmap.app.tree.shapes import draw_legend
from mootmap.app.workspace import Workspace
from mootmap.core import metrics
from mootmap.core.graph import Graph

READABLE_ZOOM = 0.8


class TreeCanvas(Page):
    looked_elsewhere = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Argument tree")
        self._cameras: dict[tuple[str, str], Camera] = {}
        self._collapsed: set[str] = set()
        self._anchor: str | None = None
        self.is_held = False
        """A button is down, so the tree must not move under the pointer."""
        self._set_drawing(Layout(workspace.graph))
        workspace.folded.connect(self._keep_steady)

    def refresh(self) -> None:
        workspace, old = self.workspace, self.drawing
        graph, lens, layout = workspace.graph, workspace.lens, old.layout
        is_same_place = self._place == (workspace.thread.id, lens.root)
        if not is_same_place:
            self._set_drawing(Layout(graph, lens.collapsed, lens.root, workspace.replies))
        elif lens.collapsed != self._collapsed or layout.replies != workspace.replies:
            self._lay_out_again(old.graph, graph)
        else:
            self._set_drawing(layout)
        self._anchor = None
        if layout is not self.drawing.layout:
            self._moved()
            if not is_same_place or old.graph is not graph:
                self.follow_selection()

    def _keep_steady(self, node_id: str) -> None:
        self._anchor = node_id
        self.invalidate()

    def _lay_out_again(self, old: Graph, new: Graph) -> None:
        changed = [
            node
            for i, node in new.nodes.items()
            if i in old.nodes and old.nodes[i].link.parent != node.link.parent
        ]
        anchor = self._anchor or self._steady_card(old, {node.id for node in changed})
        before, camera, lens = (
            self.drawing.layout.corners.get(anchor),
            self.camera,
            self.workspace.lens,
        )
        self._set_drawing(Layout(new, lens.collapsed, lens.root, self.workspace.replies))
        if before and (after := self.drawing.layout.corners.get(anchor)):
            camera.origin += (QPointF(*before) - QPointF(*after)) * camera.zoom
        is_new_prediction = old.model != new.model and len(changed) > 2
        if is_new_prediction and not self.is_held:
            self._cameras.pop(self._place, None)

    def _steady_card(self, old: Graph, moved: set[str]) -> str:
        """The card nearest the middle of the view that has not been moved."""
        layout, graph = self.drawing.layout, self.workspace.graph
        for node in old.descendants() if moved else ():
            if node.link.parent in moved:
                moved.add(node.id)
        x, y = self.camera.area(self.size()).center().toTuple()
        steady = (i for i in self.in_view() if i not in moved and i in graph.children)
        return min(
            steady,
            key=lambda i: abs(layout.corners[i][0] - x) + abs(layout.corners[i][1] - y),
            default=layout.root,
        )

    def _set_drawing(self, layout: Layout) -> None:
        workspace = self.workspace
        gold = workspace.gold if workspace.compares_with_gold else None
        self._place, self._collapsed = (
            (workspace.thread.id, layout.root),
            set(workspace.lens.collapsed),
        )
        self.drawing = Drawing(
            workspace.view,
            layout,
            workspace.theme,
            {i: gold.nodes[i].link for i in metrics.differences(gold, workspace.graph)}
            if gold
            else {},
            set((workspace.found or {}).get(workspace.thread.id, ())),
            workspace.lens.filter.select(workspace.view),
            has_knobs=True,
            is_sized=workspace.sizes_by_quality,
            selection=workspace.selection,
        )
        self.minimap = Minimap(self.drawing, self.size())
        self.update()

    def follow_selection(self) -> None:
        self.drawing.selection, selected = self.workspace.selection, self.workspace.selected
        if selected and selected in self.drawing.layout.corners and not self.is_held:
            self.camera.reveal(self.drawing.card(selected), self.size())
        self.update()

    @property
    def camera(self) -> Camera:
        """A thread opens whole if it can be read so, else at its topic."""
        if camera := self._cameras.get(self._place):
            return camera
        camera = Camera()
        camera.fit(self._bounds, self.size())
        if camera.zoom < 0.55:
            shown = Camera(READABLE_ZOOM).to_screen(self._bounds)
            is_short = shown.height() < self.height() - 2 * MARGIN
            root = self.drawing.card(self.drawing.layout.root)
            middle = shown.center().y() if is_short else root.center().y() * READABLE_ZOOM
            camera = Camera(READABLE_ZOOM, QPointF(MARGIN, self.height() / 2 - middle))
        if self.isVisible() and self._is_painted:
            self._cameras[self._place] = camera
        return camera

    _is_painted = False
    """Until then, its size may be provisional."""

    @property
    def _bounds(self) -> QRectF:
        return QRectF(*self.drawing.layout.bounds)

    def in_view(self) -> list[str]:
        area = self.camera.area(self.size())
        return list(
            self.drawing.layout.within(area.left(), area.top(), area.right(), area.bottom())
        )

    def fit(self) -> None:
        self.camera.fit(self._bounds, self.size())
        self._moved()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        least = min(0.2, fitting_zoom(self._bounds, self.size()))
        self.camera.zoom_to(
            max(least, self.camera.zoom * factor), about or QRectF(self.rect()).center()
        )
        self._moved()

    def pan(self, by: QPointF) -> None:
        self.camera.origin += by
        self._moved()

    def _moved(self) -> None:
        self.camera.keep_in_sight(self._bounds, self.size())
        self.looked_elsewhere.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.minimap = Minimap(self.drawing, self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._is_painted = True
        camera, drawing, ratio = self.camera, self.drawing, self.devicePixelRatioF()
        area = camera.area(self.size())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(drawing.theme.canvas))
            if camera.zoom < DOT_ZOOM:
                painter.drawImage(
                    self.rect(), drawing.dots(self.size() * ratio, camera.transform(ratio))
                )
            painter.setTransform(camera.transform())
            if camera.zoom >= DOT_ZOOM:
                drawing.draw(painter, area, camera.zoom)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.draw_selection(painter, area, camera.zoom)
            self.draw_gesture(painter)
            painter.resetTransform()
            draw_legend(painter, drawing.theme, QPointF(10, self.height() - 38))
            if self.minimap.is_needed(area):
                self.minimap.draw(painter, area)

    def draw_gesture(self, painter: QPainter) -> None:
        """In the tree's coordinates."""
