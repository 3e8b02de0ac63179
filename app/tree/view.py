"""The interactive tree. It asks the workspace for changes, and follows its signals."""

from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from mootmap.app.tree.attach import AttachDrag
from mootmap.app.tree.camera import MARGIN, Camera, fitting_zoom
from mootmap.app.tree.drawing import KNOB, Drawing
from mootmap.app.tree.layout import Layout
from mootmap.app.tree.shapes import draw_legend
from mootmap.app.workspace import Workspace
from mootmap.core import corrections, metrics
from mootmap.core.graph import Graph
from mootmap.core.thread import TOPIC

READABLE_ZOOM = 0.8


@dataclass
class _Place:
    """How a thread was left."""

    camera: Camera | None = None
    collapsed: set[str] = field(default_factory=set)


class TreeView(QWidget):
    edit_requested = Signal()
    looked_elsewhere = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._places: dict[str, _Place] = {}
        self._pressed: tuple[QPointF, str | None] | None = None
        self._pointer = QPointF()
        self._drag: AttachDrag | None = None
        self._edge_scroll = QTimer(self, interval=16)
        self._edge_scroll.timeout.connect(self._scroll_at_edge)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Argument tree")
        self.setMinimumSize(320, 200)
        self._show_thread()
        workspace.thread_changed.connect(self._show_thread)
        workspace.graph_changed.connect(self._follow_graph)
        workspace.selection_changed.connect(self._follow_selection)
        workspace.display_changed.connect(self._restyle)

    # Following the workspace

    def _show_thread(self) -> None:
        workspace = self._workspace
        self._place = self._places.setdefault(workspace.thread.id, _Place())
        layout = Layout(workspace.graph, self._place.collapsed)
        self.drawing = Drawing(
            workspace.thread, workspace.graph, layout, workspace.theme, has_knobs=True
        )
        self._end_gesture()
        self._restyle()
        self.looked_elsewhere.emit()

    def _follow_graph(self) -> None:
        old, new = self.drawing.graph, self._workspace.graph
        self.drawing.thread, self.drawing.graph = self._workspace.thread, new
        if old is not new and old.children != new.children:
            moved = sum(
                i not in old.nodes or old.nodes[i].link.parent != n.link.parent
                for i, n in new.nodes.items()
            )
            self._lay_out(self._steady_card(old, new))
            if moved > 2 and not self._pressed:  # A new prediction, not an edit.
                self._place.camera = None
            self._follow_selection()
        self._restyle()

    def _steady_card(self, old: Graph, new: Graph) -> str:
        """The card nearest the middle of the view that has not been moved."""
        middle = self.camera.area(self.size()).center()
        for node_id in sorted(
            self.in_view(), key=lambda i: (self.drawing.card(i).center() - middle).manhattanLength()
        ):
            if list(old.ancestors(node_id)) == list(new.ancestors(node_id)):
                return node_id
        return TOPIC

    def _lay_out(self, anchor: str) -> None:
        before, camera = self.drawing.card(anchor), self.camera
        self.drawing.layout = Layout(self.drawing.graph, self._place.collapsed)
        if anchor in self.drawing.layout.corners:
            camera.origin += (before.topLeft() - self.drawing.card(anchor).topLeft()) * camera.zoom
        self._moved()

    def _follow_selection(self) -> None:
        self.drawing.selected = selected = self._workspace.selected
        if selected and selected not in self.drawing.layout.corners:
            self._place.collapsed -= set(self.drawing.graph.ancestors(selected))
            self._lay_out(TOPIC)
        if selected and not self._pressed:
            self.camera.reveal(self.drawing.card(selected), self.size())
        self.update()

    def _restyle(self) -> None:
        workspace, drawing = self._workspace, self.drawing
        gold = workspace.gold if workspace.compares_with_gold else None
        drawing.gold_links = (
            {i: gold.nodes[i].link for i in metrics.differences(gold, drawing.graph)}
            if gold
            else {}
        )
        drawing.theme, drawing.selected = workspace.theme, workspace.selected
        drawing.matches = set((workspace.found or {}).get(workspace.thread.id, ()))
        self.update()

    # Looking

    @property
    def camera(self) -> Camera:
        """A thread opens whole if it can be read so, else at its topic."""
        if self._place.camera:
            return self._place.camera
        camera = Camera()
        camera.fit(self._bounds, self.size())
        if camera.zoom < 0.55:
            shown = Camera(READABLE_ZOOM).to_screen(self._bounds)
            is_short = shown.height() < self.height() - 2 * MARGIN
            middle = (
                shown.center().y()
                if is_short
                else self.drawing.card(TOPIC).center().y() * READABLE_ZOOM
            )
            camera = Camera(READABLE_ZOOM, QPointF(MARGIN, self.height() / 2 - middle))
        if self.isVisible():
            self._place.camera = camera
        return camera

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

    def toggle_branch(self, node_id: str) -> None:
        if not self.drawing.graph.children[node_id]:
            return
        self._place.collapsed ^= {node_id}
        self._lay_out(node_id)
        if (selected := self._workspace.selected) and selected not in self.drawing.layout.corners:
            self._workspace.select(node_id)

    def _pan(self, by: QPointF) -> None:
        self.camera.origin += by
        self._moved()

    def _moved(self) -> None:
        self.camera.keep_in_sight(self._bounds, self.size())
        self.looked_elsewhere.emit()
        self.update()

    # Events

    def paintEvent(self, event: QPaintEvent) -> None:
        camera = self.camera
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.drawing.theme.canvas))
            painter.translate(camera.origin)
            painter.scale(camera.zoom, camera.zoom)
            self.drawing.draw(painter, camera.area(self.size()), camera.zoom)
            if self._drag:
                self._drag.draw(painter, self.drawing, camera.to_tree(self._pointer))
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_legend(painter, self.drawing.theme, QPointF(10, self.height() - 38))

    def _card_at(self, position: QPointF) -> str | None:
        point = self.camera.to_tree(position)
        return self.drawing.layout.at(point.x(), point.y())

    def _knob_at(self, position: QPointF) -> str | None:
        point = self.camera.to_tree(position)
        for node_id in self.drawing.layout.within(
            point.x() - 4 * KNOB, point.y(), point.x(), point.y()
        ):
            card, reach = (
                self.drawing.card(node_id),
                KNOB if self.drawing.layout.children[node_id] else 4 * KNOB,
            )
            knob = QRectF(card.right() - KNOB, card.center().y() - KNOB, KNOB + reach, 2 * KNOB)
            if self.drawing.graph.children[node_id] and knob.contains(point):
                return node_id
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_gesture()
        self._pointer, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if is_left and (knob := self._knob_at(self._pointer)):
            self.toggle_branch(knob)
        elif event.button() != Qt.MouseButton.RightButton:
            node_id = self._card_at(self._pointer) if is_left else None
            self._pressed = self._pointer, node_id
            if node_id:
                self._workspace.select(node_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._pressed:
            return
        start, node_id = self._pressed
        previous, self._pointer = self._pointer, event.position()
        if node_id is None or node_id == TOPIC:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pan(self._pointer - previous)
        elif (
            not self._drag
            and (self._pointer - start).manhattanLength() > QApplication.startDragDistance()
        ):
            self._drag = AttachDrag(node_id)
            self.drawing.dimmed = {node.id for node in self.drawing.graph.descendants(node_id)}
            self.setCursor(Qt.CursorShape.DragMoveCursor)
            self._edge_scroll.start()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag if QRectF(self.rect()).contains(event.position()) else None
        self._end_gesture()
        if (
            drag
            and (link := drag.link_at(self.drawing, self.camera.to_tree(event.position())))
            and (relation := link.relation)
        ):
            self._workspace.correct(
                lambda graph: corrections.attach(graph, drag.node_id, link.parent, relation)
            )

    def _end_gesture(self) -> None:
        self._pressed = self._drag = None
        self.drawing.dimmed = ()
        self._edge_scroll.stop()
        self.unsetCursor()
        self.update()

    def _scroll_at_edge(self) -> None:
        def push(position: float, length: int) -> float:
            return max(-30, min(30, max(0, 24 - position) + min(0, length - 24 - position))) * 0.7

        by = QPointF(push(self._pointer.x(), self.width()), push(self._pointer.y(), self.height()))
        if not by.isNull():
            self._pan(by)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._knob_at(event.position()) or not self._card_at(event.position()):
            self.mousePressEvent(event)
        else:
            self.edit_requested.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if node_id := self._card_at(QPointF(event.pos())):
            self._workspace.select(node_id)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(self.actions())
            menu.popup(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
            return
        by = QPointF(event.angleDelta() if event.pixelDelta().isNull() else event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not by.x()
        self._pan(by.transposed() if sideways else by)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        graph, selected = self.drawing.graph, self._workspace.selected
        if event.key() == Qt.Key.Key_Escape:
            if not self._drag:
                self._workspace.select(None)
            self._end_gesture()
            return
        here = selected or TOPIC
        steps: dict[int, str] = {
            Qt.Key.Key_Left: next(graph.ancestors(here), here),
            Qt.Key.Key_Right: next(iter(graph.children[here]), here),
            Qt.Key.Key_Up: self.drawing.layout.neighbour(here, -1),
            Qt.Key.Key_Down: self.drawing.layout.neighbour(here, 1),
        }
        if event.key() in steps:
            self._workspace.select(steps[event.key()] if selected else TOPIC)
        elif event.key() == Qt.Key.Key_Space and selected:
            self.toggle_branch(selected)
        else:
            super().keyPressEvent(event)
