"""How long each export of 10,000 nodes takes, for three shapes of tree."""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from invented import invented
from reporting import Row, finish

import mootmap
from mootmap.app.writing import WRITERS
from mootmap.core.discussion import Discussion
from mootmap.core.thread import TOPIC

SIZE, SECONDS = 10_000, 15


def relinked(thread: Discussion, parents: list[str]) -> Discussion:
    pairs = zip(thread.shown.nodes.values(), parents, strict=False)
    nodes = (replace(node, link=replace(node.link, parent=parent)) for node, parent in pairs)
    return replace(thread, graph=thread.shown.with_nodes(nodes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="ignored: the threads are invented")
    parser.add_argument("--to", nargs="+", choices=WRITERS, default=list(WRITERS))
    formats = parser.parse_args().to
    bushy = invented(SIZE, 50)
    shapes = {
        "bushy": bushy,
        "chain": relinked(bushy, [TOPIC, *bushy.shown.nodes]),
        "flat": relinked(bushy, [TOPIC] * SIZE),
    }
    cases = [(to, shape, False) for to in formats for shape in shapes] + [("jsonl", "bushy", True)]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out")
        for to, shape, pseudonymise in cases:
            start = time.perf_counter()
            mootmap.write([shapes[shape]], path, to, pseudonymise=pseudonymise)
            seconds, size = time.perf_counter() - start, f"{path.stat().st_size / 1e6:.1f} MB"
            measure = f"{to}, {shape}{', pseudonymised' * pseudonymise}, s"
            rows.append(Row(measure, seconds, SECONDS, True, size))
    finish(rows)


if __name__ == "__main__":
    main()
