"""Kills the app at random moments of its work, and checks that the project has lost nothing.

It needs the default models. The threads are invented, so `--data` is not read.
"""

import argparse
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from invented import invented
from reporting import Row, finish

import mootmap
from mootmap import Project, corrections
from mootmap.core.files import home
from mootmap.core.models import versions

WORK = {"editing": 0.5, "importing": 1.0, "parsing": 3.0, "training": 3.0}
"""The longest wait for the kill, in seconds."""
SIZE = 60


def work(path: Path, kind: str, seed: int) -> None:
    """The real window. It edits all the while, and prints each thing once that is on show."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from mootmap.app.main import new_window

    application, chance, turns = QApplication([]), random.Random(seed), count()
    window = new_window()
    window.open(path)
    workspace, project = window.workspace, window.workspace.project
    workspace.show_thread("t")

    def step() -> None:
        node, turn = str(chance.randint(1, SIZE)), next(turns)
        if kind == "importing":
            made = invented(SIZE, 3)
            made = replace(made, thread=replace(made.thread, id=f"{seed}-{turn}"), graph=None)
            window.documents.add(workspace, [made])
            workspace.show_thread("t")
            print("thread", made.thread.id, flush=True)
        elif kind == "parsing" and not window.bench.runner.is_running:
            window.parsing.parse_thread()
        elif kind == "training" and not window.bench.learner.is_running:
            window.menus.actions["learn"].trigger()
        if chance.random() < 0.2:
            workspace.undo()
        else:
            relation = chance.choice((mootmap.Relation.SUPPORTS, mootmap.Relation.ATTACKS))
            workspace.correct(lambda graph: corrections.relate(graph, node, relation))
        print("edit", project.log.edits[-1].id, flush=True)

    timer = QTimer(interval=0 if kind in ("editing", "importing") else 30)
    timer.timeout.connect(step)
    timer.start()
    application.exec()


def faults(path: Path, shown: list[list[str]]) -> list[str]:
    with Project(path) as project, closing(sqlite3.connect(path)) as db:
        kept = {"edit": {edit.id for edit in project.log.edits}, "thread": project.threads}
        found = [f"lost {kind} {name}" for kind, name in shown if name not in kept[kind]]
        found += [
            f"{i} is not whole" for i in project.threads if len(project.graph(i).nodes) != SIZE
        ]
        found += [row[0] for row in db.execute("PRAGMA integrity_check") if row[0] != "ok"]
    for version in versions.every():
        version.head("relations")
    return found


def run(kills: int, folder: Path) -> tuple[Counter[str], list[str]]:
    """MOOTMAP_HOME must be a scratch folder that has the models."""
    chance, counts, found = random.Random(0), Counter(), []
    for seed in range(kills):
        kind, path = list(WORK)[seed % len(WORK)], folder / f"{seed // 20}.mootmap"
        if not path.exists():
            with Project.create(path, [invented(SIZE, 3)]) as project:
                project.apply("t", corrections.confirm_link(project.graph("t"), "1"))
        command = [sys.executable, __file__, "--work", str(path), kind, str(seed)]
        options = {"env": os.environ | {"QT_QPA_PLATFORM": "offscreen"}, "text": True}
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, **options) as app,
        ):
            first = app.stdout.readline()
            time.sleep(chance.uniform(0, WORK[kind]))
            app.kill()
            shown = [line.split() for line in (first, *app.stdout) if line.endswith("\n")]
            log.seek(0)
            if not first or b"Traceback" in log.read():
                log.seek(0)
                found.append(log.read().decode())
        counts["kills"] += 1
        counts["kills inside a transaction"] += Path(f"{path}-journal").exists()
        counts["edits and imports shown"] += len(shown)
        found += faults(path, shown)
    counts["model versions written"] = len(versions.every()) - 1
    return counts, found


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path)
    options.add_argument("--kills", type=int, default=200)
    options.add_argument("--work", nargs=3, help=argparse.SUPPRESS)
    args = options.parse_args()
    if args.work:
        work(Path(args.work[0]), args.work[1], int(args.work[2]))
    mootmap.model_path()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "models").symlink_to(home("models"))
        os.environ["MOOTMAP_HOME"] = scratch
        counts, found = run(args.kills, Path(scratch))
    print(*found, sep="\n", file=sys.stderr)
    finish(
        [
            *(Row(name, n) for name, n in counts.items()),
            Row("losses and faults", len(found), 0, True),
        ]
    )
