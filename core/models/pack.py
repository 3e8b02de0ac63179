"""One file with every default model, for a machine that is never online.

It holds the models as they were published. Each machine converts them for its own release.
"""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import replacing
from mootmap.core.models import catalog
from mootmap.core.progress import Notice, Progress


def _members() -> dict[str, tuple[catalog.HubModel, Path]]:
    return {
        f"{model.name}/{model.revision}/{file}": (model, model.folder / file)
        for model in catalog.DEFAULTS
        for file in model.files
    }


def make(path: Path, offline: bool = False) -> Iterator[Progress | Notice]:
    with naming(path):
        if path.suffix.lower() != ".zip":
            raise MootmapError("end the name in .zip")
    with catalog.changing_models():
        yield from catalog.fetch(catalog.DEFAULTS, offline)
    with naming(path), replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, (model, file) in _members().items():
            with file.open("rb") as source, archive.open(name, "w", force_zip64=True) as target:
                yield from _copy(source, target, f"Packing {model.name}", file.stat().st_size)


def install(path: Path) -> Iterator[Progress | Notice]:
    """Only the files of this release's models are taken, each whole or not at all."""
    members = _members()
    with naming(path), catalog.changing_models():
        try:
            with zipfile.ZipFile(path) as archive:
                if members.keys() - set(archive.namelist()):
                    raise MootmapError(
                        "not a model pack of this release; make one with `mootmap models pack`"
                    )
                for name, (model, file) in members.items():
                    if (size := archive.getinfo(name).file_size) > 1.1e6 * (model.megabytes or 0):
                        raise zipfile.BadZipFile
                    file.parent.mkdir(parents=True, exist_ok=True)
                    with (
                        replacing(file) as scratch,
                        archive.open(name) as source,
                        scratch.open("wb") as target,
                    ):
                        yield from _copy(source, target, f"Unpacking {model.name}", size)
        except (zipfile.BadZipFile, EOFError) as error:
            raise MootmapError("damaged or cut short; copy the model pack again") from error
    yield from catalog.Models.chosen().prepare(offline=True)


def _copy(source: IO[bytes], target: IO[bytes], task: str, size: int) -> Iterator[Progress]:
    while chunk := source.read(2**24):
        target.write(chunk)
        if size > 2**24:
            yield Progress(task, source.tell() // 10**6, size // 10**6)
