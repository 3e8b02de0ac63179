"""Times the real window at 100 to 10,000 nodes, beside one QGraphicsTextItem a node.

Needs a display, or Xvfb. The threads are invented, so `--data` is not read.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from invented import invented
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView
from reporting import Row, finish

import mootmap
from mootmap import Relation, corrections
from mootmap.app.main import new_window
from mootmap.app.panels.workbench import PAGES
from mootmap.app.tree.layout import CARD_WIDTH
from mootmap.app.window import Window
from mootmap.core.thread import TOPIC

SHAPES = {"wide": (4, 0.3), "deep": (40, 0.02)}
"""The longest chain in each 1,000 nodes, and the share at top level."""
ZOOMS = (0.02, 0.059, 0.061, 0.12, 0.25, 0.399, 0.401, 0.6, 1, 2)


def milliseconds(step: Callable[[], object]) -> float:
    """Until the result is on the screen."""
    started = time.perf_counter()
    step()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - started)


def plain_frame(window: Window) -> float:
    """The same summaries in the same places, all in view, in a widget of the same size."""
    scene, tree = QGraphicsScene(), window.bench.tree
    for node in tree.drawing.graph.nodes.values():
        item = scene.addText(node.summary or "")
        item.setTextWidth(CARD_WIDTH)
        item.setPos(*tree.drawing.layout.corners[node.id])
    view = QGraphicsView(scene)
    view.resize(tree.size())
    view.show()
    while not view.windowHandle().isExposed():
        QApplication.processEvents()
    view.fitInView(scene.itemsBoundingRect(), Qt.AspectRatioMode.KeepAspectRatio)
    frame = median(milliseconds(view.viewport().repaint) for _ in range(4))
    view.close()
    QApplication.processEvents()
    return frame


def slowest_frame(window: Window) -> float:
    """Panning at each zoom, from all in view to close up, at three places in the tree."""
    tree, frames = window.bench.tree, []
    ids = list(tree.drawing.graph.nodes)
    tree.fit()
    for zoom in (tree.camera.zoom, *(z for z in ZOOMS if z > tree.camera.zoom)):
        for node_id in ids[len(ids) // 12 :: len(ids) // 3]:
            tree.camera.zoom = zoom
            tree.camera.origin = (
                QPointF(tree.rect().center()) - tree.drawing.card(node_id).center() * zoom
            )
            frames.append(median(milliseconds(partial(tree.pan, QPointF(3, 40))) for _ in range(5)))
    return max(frames)


def measure(window: Window, path: Path) -> dict[str, float]:
    def reopen() -> float:
        window.close_project()
        QApplication.processEvents()
        return milliseconds(partial(window.open, path))

    times = {"open": min(reopen() for _ in range(2))}
    tree, correct = window.bench.tree, window.workspace.correct
    times["plain frame"], times["slowest frame"] = plain_frame(window), slowest_frame(window)
    tree.fit()
    flips = [partial(corrections.flip, node_id="1")] * 4
    moves = [
        partial(corrections.attach, node_id="1", parent=parent, relation=Relation.ATTACKS)
        for parent in ("2", TOPIC, "3", TOPIC)
    ]
    for name, edits in (("flip", flips), ("move a tenth", moves)):
        times[name] = median(milliseconds(partial(correct, edit)) for edit in edits)
    for page in PAGES[1:]:
        times[f"show {page}"] = milliseconds(partial(window.bench.show_page, page))
        if page == "Review":
            times["review a link"] = median(
                milliseconds(window.bench.review.decide) for _ in range(3)
            )
    return times


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path)
    options.parse_args()
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOOTMAP_HOME"] = folder
        QApplication([])
        window = new_window()
        for shape, (depth, top_level) in SHAPES.items():
            for size in (100, 1000, 10_000):
                path = Path(folder, f"{shape}{size}.mootmap")
                thread = invented(size, max(4, depth * size // 1000), top_level)
                mootmap.Project.create(path, [thread]).close()
                results[shape, size] = measure(window, path)
        window.close()
    print(f"{'ms':<16}", *(f"{f'{shape} {size:,}':>12}" for shape, size in results))
    for step in results["wide", 100]:
        print(f"{step:<16}", *(f"{times[step]:12.1f}" for times in results.values()))
    rows = []
    for shape in SHAPES:
        times, plain = results[shape, 10_000], results[shape, 10_000]["plain frame"]
        rows += [
            Row(f"{shape}: plain frame over our slowest", plain / times["slowest frame"], 10),
            Row(f"{shape}: flip, in plain frames", times["flip"] / plain, 1, True),
            Row(f"{shape}: move 1,000, in plain frames", times["move a tenth"] / plain, 1, True),
            Row(
                f"{shape}: opening over 1,000's",
                times["open"] / results[shape, 1000]["open"],
                12,
                True,
            ),
        ]
    finish(rows)


if __name__ == "__main__":
    main()
