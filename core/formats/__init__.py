"""Readers and writers, one module a format. A file's content decides its reader."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import (
    argdown,
    brat,
    convokit,
    delimited,
    dumps,
    json_files,
    kialo,
    limits,
    moderation,
    paper,
    pasted,
    reddit,
    sources,
    table,
    workbook,
    xml_files,
)
from mootmap.core.formats.accounts import account
from mootmap.core.formats.choices import GUESS, Choices
from mootmap.core.formats.dumps import Listing
from mootmap.core.formats.grid import Grid
from mootmap.core.progress import OnProgress
from mootmap.core.text import with_newlines
from mootmap.core.thread import unused_id

__all__ = ["Choices", "Loaded", "account", "listing_of", "load", "read_file", "read_text"]


@dataclass(frozen=True)
class Loaded:
    """A file that has been taken apart, to be read under any choice of columns."""

    name: str
    content: Grid | list[Discussion]
    notes: tuple[str, ...] = ()
    encoding: str | None = None
    """None where there is no choice of one."""

    @property
    def is_unicode(self) -> bool:
        return (self.encoding or "utf").lower().startswith(("utf", "ascii"))

    def read(self, choices: Choices = GUESS) -> list[Discussion]:
        found = self.content
        if isinstance(found, Grid):
            found = table.read(found, self.name, choices)
        elif choices.texts or choices.columns:
            raise MootmapError("it is not a table, so it has no columns to choose")
        found = only(_with_unique_ids(found), choices.threads)
        _check(found)
        first, *rest = (self._finished(discussion, choices) for discussion in found)
        return [replace(first, notes=(*self.notes, *first.notes)), *rest]

    def _finished(self, discussion: Discussion, choices: Choices) -> Discussion:
        if discussion.thread.id == self.name:
            thread = replace(discussion.thread, named_after_file=True)
            discussion = replace(discussion, thread=thread)
        return moderation.settled(discussion, choices.keep_removed)


def read_file(
    path: Path, encoding: str | None = None, choices: Choices = GUESS
) -> list[Discussion]:
    with naming(path):
        return load(path, encoding, choices).read(choices)


def read_text(text: str, name: str = "Pasted discussion", suffix: str = "") -> list[Discussion]:
    """Read any format. `name` is the topic and the id of a thread that states neither."""
    return Loaded(name, _content(text, name, suffix)).read()


def load(
    path: Path,
    encoding: str | None = None,
    choices: Choices = GUESS,
    on_progress: OnProgress = lambda share: None,
) -> Loaded:
    is_dump = not encoding and dumps.is_dump(path)
    with sources.opened(path) as source:
        name = source.name
        if source.is_workbook:
            return Loaded(name, workbook.read(sources.whole(source.file), choices.sheet))
        if is_dump:
            records, notes = dumps.extract(source, choices.threads, on_progress)
            loaded = Loaded(name, json_files.read_records(records, name), notes)
        else:
            text, used = sources.decoded(sources.whole(source.file), encoding)
            loaded = Loaded(name, _content(text, name, source.suffix), encoding=used)
            if not encoding and not loaded.is_unicode:
                note = f"Read as {used} text. If letters look wrong, choose another encoding."
                loaded = replace(loaded, notes=(note,))
        if isinstance(loaded.content, list) and (about := dumps.conversations_beside(source)):
            loaded = replace(loaded, content=[convokit.described(d, about) for d in loaded.content])
        return loaded


def listing_of(discussions: list[Discussion]) -> Listing:
    threads = [discussion.thread for discussion in discussions]
    return Listing(
        Counter({thread.id: len(thread.comments) for thread in threads}),
        {thread.id: thread.topic for thread in threads},
    )


def only(discussions: list[Discussion], thread_ids: tuple[str, ...]) -> list[Discussion]:
    """The threads with these ids, or all if there are none."""
    present = {discussion.thread.id for discussion in discussions}
    wanted = {i if i in present else reddit.bare(i): i for i in thread_ids}
    for missing in wanted.keys() - present:
        raise MootmapError(f"it has no thread {wanted[missing]!r}")
    return [d for d in discussions if not wanted or d.thread.id in wanted]


def _content(exact: str, name: str, suffix: str) -> Grid | list[Discussion]:
    exact = exact.lstrip("\ufeff").rstrip("\x1a")
    text = with_newlines(exact)
    if not text.strip():
        raise MootmapError("it is empty")
    limits.check_text(text, json_files.recognises(text) or xml_files.recognises(text))
    if json_files.recognises(text):
        return json_files.read(text, name)
    if xml_files.recognises(text):
        return xml_files.read(text)
    for reader in (kialo, brat):
        if reader.recognises(text):
            found: list[Discussion] = reader.read(text, name)
            return found
    if argdown.recognises(text, suffix):
        return argdown.read(text, name)
    if delimited.recognises(exact, suffix):
        return delimited.read(exact)
    if paper.recognises(text):
        return paper.read(text, name)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return json_files.read(text, name)
    if suffix in ("", ".txt", ".text", ".md"):
        return [pasted.read(text, name)]
    raise MootmapError("not a format that Mootmap reads; save it as CSV, .xlsx, JSON or plain text")


def _check(discussions: list[Discussion]) -> None:
    comments = [comment for d in discussions for comment in d.thread.comments]
    if not comments:
        raise MootmapError("it holds no comments")
    limits.check_thread(max(len(d.thread.comments) for d in discussions))
    for comment in comments:
        if len(comment.text) > limits.COMMENT_CHARACTERS:
            limit = f"{limits.COMMENT_CHARACTERS:,} characters"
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
