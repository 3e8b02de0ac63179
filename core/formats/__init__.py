"""Readers and writers, one module a format. A file's content decides its reader."""

from dataclasses import replace
from pathlib import Path

import chardet

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import json_files, paper, pasted, table
from mootmap.core.text import counted
from mootmap.core.thread import unused_id

MAX_FILE_BYTES = 200_000_000
MAX_COMMENT_CHARACTERS = 200_000
# Other one-byte code pages are left out: on a short file they are mistaken for Windows-1252.
ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 gb18030 cp932 cp949".split()
)


def read_file(path: Path, encoding: str | None = None) -> list[Discussion]:
    with naming(path):
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise MootmapError(f"larger than the limit of {MAX_FILE_BYTES // 10**6} MB; split it")
        used = (
            encoding
            or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)[
                "encoding"
            ]
        )
        first, *rest = read_text(_decode(data, used), path.stem, path.suffix.lower())
    if not encoding and not str(used).lower().startswith(("utf", "ascii")):
        note = f"Read as {used} text. If letters look wrong, save the file as UTF-8."
        first = replace(first, notes=(note, *first.notes))
    return [first, *rest]


def read_text(text: str, name: str = "Pasted discussion", suffix: str = "") -> list[Discussion]:
    """Read any format. `name` is the topic and the id of a thread that states neither."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.strip():
        raise MootmapError("it is empty")
    if suffix in (".json", ".jsonl") or json_files.recognises(text):
        discussions = json_files.read(text)
    elif table.recognises(text, suffix):
        discussions = table.read(text, name)
    elif paper.recognises(text):
        discussions = paper.read(text, name)
    elif suffix in ("", ".txt", ".text", ".md"):
        discussions = [pasted.read(text, name)]
    else:
        raise MootmapError("not a format that Mootmap reads (text, CSV, Reddit JSON or JSONL)")
    _check(discussions)
    return _with_unique_ids(discussions)


def account(discussions: list[Discussion]) -> list[str]:
    """What was read, then what was missing, repaired or assumed."""
    comments = sum(len(d.thread.comments) for d in discussions)
    total = f"{counted(comments, 'comment')} in {counted(len(discussions), 'thread')}."
    return [total, *dict.fromkeys(note for d in discussions for note in d.notes)]


def _decode(data: bytes, encoding: str | None) -> str:
    if not encoding:
        raise MootmapError("not a text file; save it as CSV, JSON or plain text")
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise MootmapError(f"cannot be read as {encoding} text; save it as UTF-8") from error


def _check(discussions: list[Discussion]) -> None:
    comments = [comment for d in discussions for comment in d.thread.comments]
    if not comments:
        raise MootmapError("it holds no comments")
    for comment in comments:
        if len(comment.text) > MAX_COMMENT_CHARACTERS:
            limit = f"{MAX_COMMENT_CHARACTERS:,} characters"
            raise MootmapError(f"comment {comment.id!r} is longer than the limit of {limit}")


def _with_unique_ids(discussions: list[Discussion]) -> list[Discussion]:
    unique: dict[str, Discussion] = {}
    for discussion in discussions:
        stated = discussion.thread.id
        if stated in unique:
            thread = replace(discussion.thread, id=unused_id(stated, unique))
            note = f"Thread id {stated!r} is used twice; the later thread is {thread.id!r}."
            discussion = replace(discussion, thread=thread, notes=(*discussion.notes, note))
        unique[discussion.thread.id] = discussion
    return list(unique.values())
