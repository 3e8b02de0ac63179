"""Installs a built wheel, and then the git repository, outside the checkout, and does the main job.

Each is installed from the last commit. The models are shared with the tests.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPT = """
import importlib.util, shutil, sys, mootmap, platformdirs
from pathlib import Path
from mootmap import resources
assert not importlib.util.find_spec("torch") and Path(mootmap.__file__).is_relative_to(sys.prefix)
shutil.copy(resources.SAMPLES / "School phones.jsonl", "thread.jsonl")
print(platformdirs.user_cache_dir("mootmap-tests"))
"""
CORRECTION = """
import mootmap
with mootmap.Project.create("work.mootmap", mootmap.read("parsed.jsonl")) as project:
    (thread,) = project.threads
    graph = project.graph(thread)
    action = mootmap.corrections.set_summary(graph, next(iter(graph.nodes)), "Corrected")
    project.apply(thread, action)
"""


def output(*command: object, **options: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def main_job(programs: Path, folder: Path) -> None:
    folder.mkdir()
    home = output(programs / "python", "-c", SCRIPT, cwd=folder).strip()
    options = {"cwd": folder, "env": os.environ | {"MOOTMAP_HOME": home}}
    output(programs / "mootmap", "parse", "thread.jsonl", "-o", "parsed.jsonl", **options)
    nodes = json.loads((folder / "parsed.jsonl").read_bytes())["nodes"]
    assert all(node["relation"] and node["summary"] and node["quality"] for node in nodes)
    output(programs / "python", "-c", CORRECTION, **options)
    for name in ("graph.html", "graph.svg"):
        output(programs / "mootmap", "convert", "work.mootmap", "-o", name, **options)
        assert b"Corrected" in (folder / name).read_bytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        venv.create(work / "venv", with_pip=True)
        programs = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = programs / "python", "-m", "pip", "--quiet"
        output("git", "clone", "--quiet", ROOT, work / "source")
        output(*pip, "wheel", "--no-deps", "--wheel-dir", work, work / "source")
        for name, source in (("wheel", next(work.glob("*.whl"))), ("git", f"git+{ROOT.as_uri()}")):
            output(*pip, "install", source)
            main_job(programs, work / name)
            output(*pip, "uninstall", "--yes", "mootmap")
            print(f"Installed from {name}, it parses, corrects and exports.", file=sys.stderr)


if __name__ == "__main__":
    main()
