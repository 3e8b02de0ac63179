"""Where Mootmap keeps things, and how it writes a file without risking the old one."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from mootmap.core.errors import MootmapError, naming


def home(subfolder: str) -> Path:
    """A folder under MOOTMAP_HOME, or else under the user's data folder."""
    root = os.environ.get("MOOTMAP_HOME") or platformdirs.user_data_dir("mootmap", False)
    folder = Path(root, subfolder)
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    path = path.resolve()
    scratch = path.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def save(data: bytes, path: Path) -> None:
    with naming(path), replacing(path) as scratch:
        scratch.write_bytes(data)


def check_target(path: Path, *inputs: Path) -> None:
    """Fails now, rather than after long work, where a file could not or must not be written."""
    if not path.absolute().parent.is_dir():
        raise MootmapError("its folder does not exist")
    if path.exists() and not path.is_file():
        raise MootmapError("not an ordinary file")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise MootmapError("the output would replace the input; give it another name")
