"""Works the window as a person does."""

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


def point_on(window, node_id, across=0.5, down=0.5):
    tree = window.bench.tree
    card = tree.camera.to_screen(tree.drawing.card(node_id))
    return (card.topLeft() + QPointF(across * card.width(), down * card.height())).toPoint()


def click(window, node_id, across=0.5):
    QTest.mouseClick(window.bench.tree, LEFT, pos=point_on(window, node_id, across))


def drag(window, node_id, target, half="upper", release=True):
    tree, end = window.bench.tree, point_on(window, target, down=0.25 if half == "upper" else 0.75)
    QTest.mousePress(tree, LEFT, pos=point_on(window, node_id))
    QTest.mouseMove(tree, end)
    if release:
        QTest.mouseRelease(tree, LEFT, pos=end)


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    assert QApplication.focusWidget()  # Qt aborts without one.
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def type_in(keys):
    """Each key goes wherever the focus is by then."""
    for key in keys:
        press(key)


def run(window, command):
    action = window.menus.actions[command]
    assert action.isEnabled()
    action.trigger()


def answering(*answers):
    """Hands each of the next modal dialogs to one of the functions. Returns the dialogs seen."""
    seen = []

    def answer():
        if dialog := QApplication.activeModalWidget():
            seen.append(type(dialog).__name__)
            QTimer.singleShot(5000, dialog, dialog.reject)  # A failed answer must not hang.
            answers[len(seen) - 1](dialog)
        if len(seen) < len(answers):
            QTimer.singleShot(10, answer)

    QTimer.singleShot(0, answer)
    return seen


def choosing(path):
    def choose(dialog):
        if box := dialog.focusWidget():
            box.clearFocus()  # selectFile leaves a focused name box alone.
        dialog.selectFile(str(path))
        dialog.accept()

    return choose
