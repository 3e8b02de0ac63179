"""Times the window on invented threads of 100 to 10,000 comments. Needs a display, or Xvfb."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

import mootmap
from mootmap import corrections
from mootmap.app.main import new_window
from mootmap.app.window import Window
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import TOPIC, Comment, Thread


def invented(size: int) -> mootmap.Discussion:
    chance = random.Random(size)
    words = (
        "bins rats weekly council cost recycling street families should never because more".split()
    )
    comments, nodes = [], []
    for i in range(size):
        parent = (
            TOPIC if i < 2 or chance.random() < 0.2 else str(chance.randrange(max(0, i - 20), i))
        )
        comments.append(Comment(str(i), " ".join(chance.choices(words, k=60)), reply_to=parent))
        relation = chance.choice((Relation.SUPPORTS, Relation.ATTACKS))
        nodes.append(Node(str(i), Link(parent, relation), " ".join(chance.choices(words, k=14))))
    return mootmap.Discussion(
        Thread("t", "Weekly bins", tuple(comments)), Graph.of("Weekly bins", nodes)
    )


def milliseconds(window: Window, path: Path) -> dict[str, float]:
    def timed(step: Callable[[], object]) -> float:
        started = time.perf_counter()
        step()
        QApplication.processEvents()
        return 1000 * (time.perf_counter() - started)

    times = {"open": timed(lambda: window.open(path))}
    tree, workspace = window.bench.tree, window.workspace
    QApplication.processEvents()
    times["frame"] = min(timed(tree.repaint) for _ in range(3))
    times["flip"] = timed(lambda: workspace.correct(lambda g: corrections.flip(g, "0")))
    times["move"] = timed(
        lambda: workspace.correct(lambda g: corrections.attach(g, "0", "1", Relation.ATTACKS))
    )
    times["frame, all in view"] = timed(tree.fit)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOOTMAP_HOME"] = folder
        QApplication([])
        window, results = new_window(), {}
        for size in (100, 1000, 10_000):
            mootmap.Project.create(
                path := Path(folder, f"{size}.mootmap"), [invented(size)]
            ).close()
            results[size] = milliseconds(window, path)
        window.close()
    print(f"{'ms':<20}", *(f"{size:>8,}" for size in results))
    for step in results[100]:
        print(f"{step:<20}", *(f"{times[step]:8.0f}" for times in results.values()))
    print(f"Opening 10,000 costs {results[10_000]['open'] / results[1000]['open']:.1f} times 1,000")


if __name__ == "__main__":
    main()
