"""Imports beside the window what it will soon need, so that first use does not stall it."""

from functools import cache
from importlib import import_module
from threading import Thread

FOR_A_PROJECT = ("mootmap.app.documents", "mootmap.app.panels.workbench")
FOR_CHARTS = ("pyqtgraph",)


@cache
def preload(modules: tuple[str, ...]) -> Thread:
    thread = Thread(target=lambda: list(map(import_module, modules)))
    thread.start()
    return thread
