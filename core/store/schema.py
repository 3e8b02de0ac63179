"""Opens a project file and brings its tables up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

from mootmap.core.errors import MootmapError

SUFFIX = ".mootmap"
APPLICATION_ID = int.from_bytes(b"Moot")
migrations = Migrations("mootmap")


@migrations()
def format_1(db: Database) -> None:
    for statement in f"""
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = 1;
        CREATE TABLE threads (
            position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, topic TEXT NOT NULL,
            opening TEXT NOT NULL, independent INTEGER NOT NULL, size_on_site INTEGER);
        CREATE TABLE comments (
            position INTEGER PRIMARY KEY, thread TEXT NOT NULL REFERENCES threads (id),
            id TEXT NOT NULL, text TEXT NOT NULL, author TEXT, reply_to TEXT, time TEXT,
            fields TEXT NOT NULL, UNIQUE (thread, id));
        CREATE TABLE graphs (
            id INTEGER PRIMARY KEY, thread TEXT NOT NULL REFERENCES threads (id),
            kind TEXT NOT NULL, topic TEXT NOT NULL, model TEXT, caveats TEXT NOT NULL);
        CREATE TABLE nodes (
            graph INTEGER NOT NULL REFERENCES graphs (id) ON DELETE CASCADE, id TEXT NOT NULL,
            parent TEXT NOT NULL, relation TEXT, summary TEXT, quoted INTEGER NOT NULL,
            parent_confidence REAL, relation_confidence REAL, alternatives TEXT NOT NULL,
            PRIMARY KEY (graph, id));
        CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE edits (
            id TEXT PRIMARY KEY, action TEXT NOT NULL, title TEXT NOT NULL, author TEXT NOT NULL,
            clock INTEGER NOT NULL, time TEXT NOT NULL, mode TEXT NOT NULL,
            thread TEXT NOT NULL REFERENCES threads (id), node TEXT NOT NULL,
            verb TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL)
    """.split(";"):
        db.execute(statement)


@migrations()
def format_2(db: Database) -> None:
    """It also allows the edits of claims, ratings and settlements."""
    db.execute("PRAGMA user_version = 2")
    db.execute(
        """CREATE TABLE assessments (
        key BLOB PRIMARY KEY, argument REAL NOT NULL, analysis REAL, relevance REAL NOT NULL,
        off_topic INTEGER NOT NULL, meaning BLOB NOT NULL)"""
    )


VERSION = 2
"""The user_version that the last migration sets."""


def explained(error: Exception) -> str:
    kept = "nothing was changed"
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return f"the disk is full; {kept}. Free some space, or save the project somewhere else"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return f"it or its folder is read-only; {kept}. Save or copy the project somewhere else"
        case sqlite3.SQLITE_IOERR:
            return f"the disk failed or is full; {kept}. Save the project somewhere else"
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return f"another program is using it; {kept}. Try again"
    return f"damaged, or not a Mootmap project; {kept}. Open a copy of it, if you have one"


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def create(path: Path) -> None:
    try:
        with closing(Database(path)) as db:
            migrations.apply(db)
    except sqlite3.Error as error:
        raise MootmapError(explained(error)) from error


def connect(path: Path, read_only: bool) -> Database:
    """The rollback journal is kept: unlike WAL, it leaves an idle project one whole file."""
    path.stat()  # SQLite would create a missing file.
    db = Database(
        sqlite3.connect(path, check_same_thread=False)
    )  # A worker may open it for the window.
    try:
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise MootmapError("not a Mootmap project")
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise MootmapError("saved by a newer Mootmap; upgrade to open it")
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        if migrations.pending(db):
            if read_only:  # Reading leaves an older file as it is.
                with closing(db) as file:
                    file.conn.backup((db := Database(memory=True)).conn)
            migrations.apply(db)
    except BaseException:
        db.close()
        raise
    return db
