"""Failures that a user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class MootmapError(Exception):
    """A failure whose message is one line, fit to show to a user."""


class ModelError(MootmapError):
    """A model is missing, damaged, or its process died."""


class Cancelled(Exception):
    """The user stopped waiting."""


@contextmanager
def naming(source: Path | str, kind: type[MootmapError] = MootmapError) -> Iterator[None]:
    """Put the name of the file in front of any failure inside the block."""
    try:
        yield
    except MootmapError as error:
        raise kind(f"{source}: {error}") from error
    except OSError as error:
        raise kind(f"{source}: {error.strerror or error}") from error
