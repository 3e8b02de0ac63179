"""Sets Mootmap up in .venv and runs it.

python3 run.py [ARGUMENTS]   the app, or any `mootmap` command
python3 run.py test          the checks and the tests
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], ["pytest"])


def set_up(target: str) -> None:
    """Installs only when the requirements have changed."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + target.encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{digest[:12]}"
    if stamp.exists():
        return
    print("Setting up. The first time, compiling llama.cpp takes minutes.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    build = {"CMAKE_ARGS": "-DLLAVA_BUILD=OFF", "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
    command = [str(PROGRAMS / "python"), "-m", "pip", "install", "--editable", target]
    if subprocess.call(command, cwd=ROOT, env=build | dict(os.environ), stdout=sys.stderr):
        sys.exit("Setting up failed; README.md lists what it needs.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Mootmap needs Python 3.11 or newer.")
    if arguments != ["test"]:
        set_up(".")
        return subprocess.call([str(PROGRAMS / "mootmap"), *arguments])
    set_up(".[dev]")
    return int(
        any(subprocess.call([str(PROGRAMS / name), *rest], cwd=ROOT) for name, *rest in CHECKS)
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
