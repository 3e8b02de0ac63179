"""Reading by file name: the one road for the window, the commands and scripts."""

from pathlib import Path

from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import naming
from mootmap.core.store import schema
from mootmap.core.store.project import Project


def is_project(path: Path) -> bool:
    with naming(path):
        return path.suffix.lower() == schema.SUFFIX or schema.is_database(path)


def read(path: Path | str, encoding: str | None = None) -> list[Discussion]:
    """The threads of any file that Mootmap reads. A project gives its corrected graphs."""
    path = Path(path)
    if not is_project(path):
        return formats.read_file(path, encoding)
    with Project(path, read_only=True) as project:
        return project.discussions()
