"""One open project file: its lock, its transactions and its failures."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import home, replacing
from mootmap.core.store import schema


class ProjectFile:
    def __init__(self, path: Path, read_only: bool) -> None:
        self.path = path
        self._lock: FileLock | None = None
        try:
            with self._explaining():
                if not read_only:
                    self._take_lock()
                self._db = schema.connect(path, read_only)
                self._db.execute(f"PRAGMA query_only = {int(read_only)}")
        except BaseException:
            self._release_lock()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        """All of the block reaches the disk, or none of it."""
        with self._explaining(), self._db.atomic():
            yield self._db

    def copy_to(self, path: Path) -> None:
        if path.resolve() == self.path.resolve():
            return
        with (
            self._explaining(path),
            _lock_for(path),
            replacing(path) as scratch,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            self._db.conn.backup(copy)

    def close(self) -> None:
        self._db.close()
        self._release_lock()

    def _take_lock(self) -> None:
        self._lock = _lock_for(self.path)
        self._lock.acquire()

    def _release_lock(self) -> None:
        if self._lock:
            self._lock.release()

    @contextmanager
    def _explaining(self, path: Path | None = None) -> Iterator[None]:
        with naming(path or self.path):
            try:
                yield
            except Timeout:
                raise MootmapError("already open in another Mootmap window") from None
            except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
                raise MootmapError(schema.explained(error)) from error


def _lock_for(path: Path) -> FileLock:
    """Kept away from the project, whose folder should hold one file to copy."""
    return FileLock(
        home("locks") / sha256(bytes(path.resolve())).hexdigest()[:24],
        timeout=0,
        thread_local=False,
    )
