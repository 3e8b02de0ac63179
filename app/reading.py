"""Reading by file name: the one road for the window, the commands and scripts."""

from pathlib import Path

from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import naming
from mootmap.core.formats import dumps
from mootmap.core.formats.choices import GUESS, Choices
from mootmap.core.formats.dumps import Listing
from mootmap.core.store import schema
from mootmap.core.store.project import Project


def is_project(path: Path) -> bool:
    with naming(path):
        return path.suffix.lower() == schema.SUFFIX or schema.is_database(path)


def read(
    path: Path | str, encoding: str | None = None, choices: Choices = GUESS
) -> list[Discussion]:
    """The threads of any file that Mootmap reads. A project gives its corrected graphs."""
    path = Path(path)
    if not is_project(path):
        return formats.read_file(path, encoding, choices)
    with Project(path, read_only=True) as project:
        discussions = project.discussions()
    with naming(path):
        return formats.only(discussions, choices.threads)


def list_threads(path: Path | str, encoding: str | None = None) -> Listing:
    """A file's threads with their sizes. A dump is streamed, so it may be of any size."""
    path = Path(path)
    if not is_project(path):
        with naming(path):
            if dumps.is_dump(path):
                return dumps.listing(path, lambda share: None)
    return formats.listing_of(read(path, encoding))
