"""Builds the desktop bundle for this system, in dist/. Only Linux has been tested.

python3 packaging/build.py [WORK_FOLDER]
"""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PORTABLE = "-DLLAVA_BUILD=OFF -DGGML_NATIVE=OFF -DGGML_OPENMP=OFF"
"""Not for this processor alone. On x86-64, llama.cpp then needs AVX2."""


def environment(work: Path) -> Path:
    """With no torch. Returns its Python."""
    venv.create(work / "venv", with_pip=True)
    python = work / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    pip, wheels = [python, "-m", "pip", "--quiet"], work / "wheels"
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pin = next(need for need in needs if need.startswith("llama-cpp-python"))
    pattern = f"llama_cpp_python-{pin.partition('==')[2]}-*.whl"
    if not any(wheels.glob(pattern)):  # pip's cache may hold a build for this processor.
        flags = {"CMAKE_ARGS": PORTABLE, "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
        command = [*pip, "wheel", "--no-cache-dir", "--no-deps", "--wheel-dir", wheels, pin]
        subprocess.run(command, env=os.environ | flags, check=True)
    subprocess.run(
        [*pip, "install", *wheels.glob(pattern), ROOT, "pyinstaller>=6.22", "pillow"], check=True
    )
    return python


def main() -> None:
    work = Path(sys.argv[1] if sys.argv[1:] else ROOT / "build" / "bundle").resolve()
    python, dist = environment(work), ROOT / "dist"
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", work, "--distpath", dist]
    subprocess.run([python, "-m", "PyInstaller", *options, HERE / "mootmap.spec"], check=True)
    bundle = dist / "mootmap"
    shutil.copy(ROOT / "LICENSE", bundle)
    shutil.copy(ROOT / "docs" / "third-party.md", bundle)
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", bundle, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icons" / "mootmap.svg", bundle)
        print(
            shutil.make_archive(
                f"{dist}/mootmap-linux-{platform.machine()}", "gztar", dist, "mootmap"
            )
        )


if __name__ == "__main__":
    main()
