"""Writing by file name: the one road for the window, the commands and scripts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import replacing
from mootmap.core.formats import graphml, jsonl, paper
from mootmap.core.store import schema


@dataclass(frozen=True)
class Writer:
    title: str
    suffix: str
    write: Callable[[list[Discussion]], bytes]


def _svg(discussions: list[Discussion]) -> bytes:
    from mootmap.app.tree import pictures  # Qt loads only when a picture is asked for.

    return pictures.svg(discussions)


def _png(discussions: list[Discussion]) -> bytes:
    from mootmap.app.tree import pictures

    return pictures.png(discussions)


WRITERS = {
    "jsonl": Writer("JSON Lines", ".jsonl", jsonl.write),
    "text": Writer("The paper's text form", ".txt", paper.write),
    "graphml": Writer("GraphML", ".graphml", graphml.write),
    "svg": Writer("SVG picture", ".svg", _svg),
    "png": Writer("PNG picture", ".png", _png),
}


def writer_for(path: Path, to: str | None = None) -> Writer:
    """Fails now, rather than after a long parse, where the file could not be written."""
    by_suffix = {writer.suffix: writer for writer in WRITERS.values()}
    writer = WRITERS.get(to) if to else by_suffix.get(path.suffix.lower())
    with naming(path):
        if not writer:
            raise MootmapError(
                f"not a format that Mootmap writes; end the name in {', '.join(by_suffix)}"
            )
        if not path.absolute().parent.is_dir():
            raise MootmapError("its folder does not exist")
        if path.exists() and not path.is_file():
            raise MootmapError("not an ordinary file")
        if schema.is_database(path):
            raise MootmapError("this is a project, which an export must not replace")
    return writer


def write(
    discussions: Sequence[Discussion],
    path: Path | str,
    to: str | None = None,
    *,
    clean: bool = False,
) -> None:
    """`clean` leaves out the set-aside comments. A failure leaves the old file as it was."""
    path = Path(path)
    writer = writer_for(path, to)
    with naming(path):
        data = writer.write([d.cleaned() if clean else d for d in discussions])
        with replacing(path) as scratch:
            scratch.write_bytes(data)
