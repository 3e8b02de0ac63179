"""A whole run of the app, for test_offline.py to watch: arguments are a model pack and a folder."""

import sys
import time
from pathlib import Path

from builders import PHONES
from driving import choosing, run
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from mootmap import corrections
from mootmap.app import main
from mootmap.app.dialogs.exporting import ExportDialog
from mootmap.app.dialogs.failure import FailureDialog
from mootmap.app.window import Window

files = [Path(sys.argv[1]), Path(sys.argv[2], "report.html")]


def answer():
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, QFileDialog):
        choosing(files.pop(0))(dialog)
    elif isinstance(dialog, ExportDialog):
        dialog.format.setCurrentIndex(dialog.format.findData("html"))
        dialog.accept()


def wait(until):
    while not until():
        QApplication.processEvents()
        time.sleep(0.01)


def whole_job(window):
    window.menus.actions["install-pack"].trigger()
    window.open(PHONES)
    bench, workspace = window.bench, window.workspace
    run(window, "parse")
    wait(lambda: not bench.runner.is_running and workspace.view.assessments)
    for node in workspace.graph.nodes:
        workspace.correct(lambda graph, node=node: corrections.confirm_link(graph, node))
    run(window, "learn")
    wait(lambda: not bench.learner.is_running)
    print(window.banner.message.text())
    for page in ("overview", "points", "dashboard"):
        run(window, page)
    wait(lambda: bench.grouper.groups() is not None and bench.profiler.model() is not None)
    run(window, "export")
    QTimer.singleShot(0, lambda: int(workspace.graph.topic))
    wait(lambda: window.findChild(FailureDialog))
    print(workspace.graph.model, window.findChild(FailureDialog).log.toPlainText())


def begin(window, _):
    Window.open = real_open
    timer = QTimer(window, interval=50)
    timer.timeout.connect(answer)
    timer.start()
    try:
        whole_job(window)
    finally:
        window.close()
        QApplication.exit()


real_open, Window.open = Window.open, begin
main.run_window(PHONES)
