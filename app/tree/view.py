"""The pointer and the keys on the tree."""

from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from mootmap.app.theme import translucent
from mootmap.app.tree.attach import AttachDrag
from mootmap.app.tree.canvas import TreeCanvas
from mootmap.app.tree.cards import KNOB
from mootmap.app.tree.shapes import draw_box, pen
from mootmap.app.workspace import Workspace
from mootmap.core import corrections

EDGE_LENGTH, EDGE_REACH = 40, 11


class TreeView(TreeCanvas):
    edit_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._gesture: Literal["pan", "minimap", "band", "card"] | None = None
        self._start = self._pointer = QPointF()
        """The first is in the tree's coordinates, and the second in the screen's."""
        self._card = ""
        self._drag: AttachDrag | None = None
        self._edge_scroll = QTimer(self, interval=16)
        self._edge_scroll.timeout.connect(self._scroll_at_edge)
        self.setMinimumSize(320, 200)
        workspace.thread_changed.connect(self._end_gesture)

    def draw_gesture(self, painter: QPainter) -> None:
        if self._drag:
            self._drag.draw(painter, self.drawing, self.camera.to_tree(self._pointer))
        elif self._gesture == "band":
            accent = self.drawing.theme.accent
            draw_box(painter, self._band, translucent(accent, 0.12), pen(accent, 0), 0)

    @property
    def _band(self) -> QRectF:
        return QRectF(self._start, self.camera.to_tree(self._pointer)).normalized()

    def _card_at(self, position: QPointF) -> str | None:
        point = self.camera.to_tree(position)
        return self.drawing.layout.at(point.x(), point.y())

    def _edge_at(self, position: QPointF) -> str | None:
        """The node whose link to its parent is there."""
        point, layout = self.camera.to_tree(position), self.drawing.layout
        node_id = layout.at(point.x() + EDGE_LENGTH, point.y())
        is_near = node_id and abs(self.drawing.card(node_id).center().y() - point.y()) < EDGE_REACH
        return node_id if is_near and node_id != layout.root else None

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

    def _is_on_minimap(self, position: QPointF) -> bool:
        return self.minimap.is_needed(self.camera.area(self.size())) and self.minimap.box.contains(
            position
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_gesture()
        at, keys, workspace = event.position(), event.modifiers(), self.workspace
        self._pointer, self._start = at, self.camera.to_tree(at)
        if event.button() == Qt.MouseButton.RightButton:
            return
        self.is_held = True
        if event.button() != Qt.MouseButton.LeftButton:
            self._gesture = "pan"
        elif self._is_on_minimap(at):
            self._gesture = "minimap"
            self.mouseMoveEvent(event)
        elif knob := self._knob_at(at):
            workspace.toggle_branch(knob)
        elif not (node_id := self.node_at(at.toPoint())):
            self._gesture = "band" if keys & Qt.KeyboardModifier.ShiftModifier else "pan"
        elif keys & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            workspace.toggle_selected(node_id)
        else:
            self._card, self._gesture = (
                node_id,
                "card" if node_id in workspace.graph.nodes else "pan",
            )
            if node_id not in workspace.selected_nodes:
                workspace.select(node_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        previous, self._pointer = self._pointer, event.position()
        distance = (self.camera.to_tree(self._pointer) - self._start).manhattanLength()
        if self._gesture == "pan":
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(self._pointer - previous)
        elif self._gesture == "minimap":
            middle = self.camera.area(self.size()).center()
            self.pan((middle - self.minimap.to_tree(self._pointer)) * self.camera.zoom)
        elif (
            self._gesture == "card"
            and not self._drag
            and distance * self.camera.zoom > QApplication.startDragDistance()
        ):
            self._drag = AttachDrag(self.workspace.selected_nodes)
            self.drawing.dimmed = {n.id for n in self.drawing.graph.descendants(self._card)}
            self.setCursor(Qt.CursorShape.DragMoveCursor)
            self._edge_scroll.start()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, workspace, band = self._drag, self.workspace, self._band
        if self._gesture == "band":
            workspace.select_all(
                list(
                    self.drawing.layout.within(band.left(), band.top(), band.right(), band.bottom())
                )
            )
        elif self._gesture == "card" and not drag:
            workspace.select(self._card)
        self._end_gesture()
        if (
            drag
            and QRectF(self.rect()).contains(event.position())
            and (link := drag.link_at(self.drawing, self.camera.to_tree(event.position())))
            and (relation := link.relation)
        ):
            workspace.correct(
                lambda g: corrections.attach_all(g, drag.node_ids, link.parent, relation)
            )

    def _end_gesture(self) -> None:
        self._gesture = self._drag = None
        self.is_held, self.drawing.dimmed = False, ()
        self._edge_scroll.stop()
        self.unsetCursor()
        self.update()

    def _scroll_at_edge(self) -> None:
        def push(position: float, length: int) -> float:
            return max(-30, min(30, max(0, 24 - position) + min(0, length - 24 - position))) * 0.7

        by = QPointF(push(self._pointer.x(), self.width()), push(self._pointer.y(), self.height()))
        if not by.isNull():
            self.pan(by)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._knob_at(event.position()) or self._is_on_minimap(event.position()):
            self.mousePressEvent(event)
        elif self._card_at(event.position()):
            self.edit_requested.emit()
        elif self._edge_at(event.position()):
            self.workspace.correct_selected(corrections.flip)

    def node_at(self, position: QPoint) -> str | None:
        return self._card_at(QPointF(position)) or self._edge_at(QPointF(position))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
            return
        by = QPointF(event.angleDelta() if event.pixelDelta().isNull() else event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not by.x()
        self.pan(by.transposed() if sideways else by)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        graph, selected = self.drawing.graph, self.workspace.selected
        if event.key() == Qt.Key.Key_Escape:
            if not self._drag:
                self.workspace.select(None)
            self._end_gesture()
            return
        here = selected or self.drawing.layout.root
        steps: dict[int, str] = {
            Qt.Key.Key_Left: next(graph.ancestors(here), here),
            Qt.Key.Key_Right: next(iter(self.drawing.layout.replies[here]), here),
            Qt.Key.Key_Up: self.drawing.layout.neighbour(here, -1),
            Qt.Key.Key_Down: self.drawing.layout.neighbour(here, 1),
        }
        if event.key() in steps:
            self.workspace.select(steps[event.key()] if selected else here)
        elif event.key() == Qt.Key.Key_Space and selected:
            self.workspace.toggle_branch(selected)
        else:
            super().keyPressEvent(event)
