"""Times each feature through the window, the command line and the Python API.

Needs a display, or Xvfb, and the default models. Threads are invented afresh for each run, so
nothing can have been tuned on them, and `--data` is not read.
"""

import argparse
import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from in_window import EXPORTS, by_window
from invented import invented
from reporting import Row, finish

import mootmap
from mootmap import Project, Relation, Terms, corrections
from mootmap.core.files import home
from mootmap.core.quality.assessment import Assessment

SMALL, LARGE, FOR_MODELS = 30, 10_000, (6, 60)
STALL = 100
"""Milliseconds: six frames."""

PROGRAM = [sys.executable, "-m", "mootmap"]
SHOWN = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
import os
def leave(self, event): QTimer.singleShot(0, lambda: os._exit(0))
"""
EMPTY = (
    "QMainWindow.paintEvent = leave; a = QApplication([]); w = QMainWindow(); w.show(); a.exec()"
)
OURS = "from mootmap.app import cli, window; window.Window.paintEvent = leave; cli.main([])"


def seconds(step):
    started = time.perf_counter()
    step()
    return time.perf_counter() - started


def command(*arguments):
    run = partial(subprocess.run, list(map(str, arguments)), capture_output=True, check=True)
    return seconds(run)


def cost(*arguments):
    """A command's time, and its peak memory in megabytes. Linux only."""
    script = "import mootmap.app.cli as c; c.main() or print(open('/proc/self/status').read())"
    program = [sys.executable, "-c", script, *arguments]
    started, done = time.perf_counter(), subprocess.run(program, capture_output=True, text=True)
    return time.perf_counter() - started, int(re.search(r"VmHWM:\s*(\d+)", done.stdout)[1]) / 1000


class Inputs:
    """A table of comments, one of votes, and a parsed, scored project with two worked packets."""

    def __init__(self, folder: Path, size: int) -> None:
        folder.mkdir()
        chance = random.Random()
        self.folder, self.table, self.votes = folder, folder / "thread.csv", folder / "votes.csv"
        self.project, made = (
            folder / "lead.mootmap",
            invented(size, 3 + size // 200, seed=chance.random()),
        )
        mootmap.write([replace(made, graph=None)], self.table)
        with self.votes.open("w", newline="") as file:
            rows = (
                (i, a, chance.choice("aab"))
                for i in range(size)
                for a in chance.sample(range(20), 3)
            )
            csv.writer(file).writerows([("item", "annotator", "label"), *rows])
        with Project.create(self.project, [made], "lead") as project:
            keys = project.view("t").assessment_keys.values()
            project.add_assessments(
                {
                    k: Assessment(chance.random(), 0.5, 0.5, False, chance.randbytes(384))
                    for k in keys
                }
            )
            self.packets = mootmap.hand_out(project, ["A", "B"], folder, Terms(1))
        for packet in self.packets:
            with Project(packet) as own:
                graph = own.graph("t")
                for i in list(graph.nodes)[:300]:
                    own.apply("t", corrections.relate(graph, i, chance.choice(list(Relation)[:2])))

    def out(self, suffix):
        return self.folder / f"out.{suffix}"

    def copy(self):
        (path := self.out("mootmap")).write_bytes(self.project.read_bytes())
        return path


def by_command(inputs, with_models):
    steps = {
        "parse": ["parse", inputs.table, "-o", inputs.out("jsonl")],
        "rate": ["rate", inputs.table, "-o", inputs.out("csv")],
        "debates": ["debates", inputs.table, "-o", inputs.out("jsonl")],
    }
    if not with_models:
        lead = inputs.copy()
        steps = {
            "import": ["convert", inputs.table, "-o", inputs.out("jsonl")],
            **{f"export {to}": ["convert", lead, "-o", inputs.out(to)] for to in EXPORTS},
            "score": ["score", lead, lead],
            "hand out": ["team", "hand-out", lead, "A", "B", "-o", inputs.folder],
            "merge": ["team", "merge", lead, *inputs.packets],
            "agreement": ["team", "status", lead],
            **{
                f"agree {m}": ["agree", inputs.votes, "--method", m, "-o", inputs.out("csv")]
                for m in ("wa", "mace", "ia")
            },
        }
    return {name: command(*PROGRAM, *arguments) for name, arguments in steps.items()}


def by_python(inputs, with_models):
    if with_models:
        threads = mootmap.read(inputs.table)
        return {
            "parse": seconds(lambda: mootmap.parse(threads)),
            "rate": seconds(lambda: mootmap.rate(inputs.table)),
            "debates": seconds(lambda: mootmap.find_debates(threads[0])),
        }
    with Project(inputs.copy()) as project:
        graphs = project.discussions()
        steps = {
            "import": lambda: mootmap.read(inputs.table),
            "open": lambda: mootmap.read(inputs.project),
            **{
                f"export {to}": lambda to=to: mootmap.write(graphs, inputs.out(to))
                for to in EXPORTS
            },
            "score": lambda: mootmap.score(graphs, graphs),
            "flip": lambda: (
                project.apply("t", corrections.flip(project.graph("t"), "1")),
                project.graph("t"),
            ),
            "search": lambda: project.search("rats"),
            "hand out": lambda: mootmap.hand_out(project, ["A", "B"], inputs.folder),
            "merge": lambda: [mootmap.merge(project, packet) for packet in inputs.packets],
            "agreement": lambda: mootmap.team_report(project),
            "list disagreements": lambda: mootmap.Adjudicator(project).disagreements("t"),
            **{
                f"agree {m}": lambda m=m: mootmap.agree(inputs.votes, m)
                for m in ("wa", "mace", "ia")
            },
        }
        return {name: seconds(step) for name, step in steps.items()}


def starting():
    empty, ours = (
        median(command(sys.executable, "-c", SHOWN + script) for _ in range(9))
        for script in (EMPTY, OURS)
    )
    yield Row("First window, against an empty one", ours / empty, 2, True, f"{ours:.2f} s")
    yield Row("mootmap --help, seconds", median(command(*PROGRAM, "--help") for _ in range(5)))


def growth(folder):
    """Ten times a large thread, through a table and through a project."""
    costs = []
    for size in (LARGE, 10 * LARGE):
        made = invented(size, size // 10, seed=random.random())
        mootmap.write([made], table := folder / f"{size}.csv")
        Project.create(project := folder / f"{size}.mootmap", [made]).close()
        costs.append(
            [cost("convert", source, "-o", folder / "out.jsonl") for source in (table, project)]
        )
    for name, (usual, large) in zip(("table", "project"), zip(*costs, strict=True), strict=True):
        yield Row(f"Ten times the {name}: time", large[0] / usual[0], 12, True, f"{large[0]:.1f} s")
        yield Row(
            f"Ten times the {name}: memory", large[1] / usual[1], 12, True, f"{large[1]:.0f} MB"
        )


def features(folder, interfaces):

    timers, stalls = {"window": by_window, "command": by_command, "python": by_python}, {}
    print(
        f"{'Seconds':<22}{'comments':>9}",
        *(f"{name:>8}" for name in interfaces),
        " longest stall, ms",
    )
    for size in (SMALL, LARGE, *FOR_MODELS):
        inputs = Inputs(folder / str(size), size)
        times = [timers[name](inputs, size in FOR_MODELS) for name in interfaces]
        for feature in dict.fromkeys(name for each in times for name in each):
            cells = [each.get(feature) for each in times]
            stall = cells[0][1] if isinstance(cells[0], tuple) else 0
            stalls[f"{feature}, {size:,}"] = stall
            cells = [cell[0] if isinstance(cell, tuple) else cell for cell in cells]
            print(
                f"{feature:<22}{size:>9,}",
                *(f"{'':8}" if c is None else f"{c:8.2f}" for c in cells),
                f"{stall:6.0f}" * bool(stall),
                flush=True,
            )
    if "window" in interfaces:
        worst = max(stalls, key=stalls.get)
        yield Row("Longest stall of the window, ms", stalls[worst], STALL, True, worst)


if __name__ == "__main__":
    parts = ("start", "window", "command", "python", "growth")
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path)
    options.add_argument("--only", choices=parts, nargs="+", default=parts)
    only = options.parse_args().only
    mootmap.model_path()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "models").symlink_to(home("models"))
        os.environ["MOOTMAP_HOME"] = scratch
        interfaces = [name for name in parts[1:4] if name in only]
        finish(
            [
                *(starting() if "start" in only else ()),
                *(growth(Path(scratch)) if "growth" in only else ()),
                *(features(Path(scratch), interfaces) if interfaces else ()),
            ]
        )
