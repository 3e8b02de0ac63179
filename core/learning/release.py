"""Reviewed work as training files, and as a corpus that others can use."""

import csv
import io
import json
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.edits import Edit, Field, Mode, in_force
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import replacing
from mootmap.core.formats import jsonl
from mootmap.core.learning import splits
from mootmap.core.learning.examples import examples
from mootmap.core.learning.lessons import (
    NOTHING,
    Lesson,
    reviewed_links,
    reviewed_summaries,
    reviewed_tree,
)
from mootmap.core.text import counted
from mootmap.core.thread import Comment, Thread

NO_TREE = "There is nothing to export: no link has been reviewed together with all those above it."


def paper_csv(lessons: Sequence[Lesson]) -> bytes:
    """A thread to a row. Its cells begin with our own words, so no spreadsheet runs them."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["", "comments", "summaries"])
    for number, example in enumerate(examples(lessons)):
        writer.writerow([number, example.request.prompt, example.completion])
    return file.getvalue().encode()


def prompt_jsonl(lessons: Sequence[Lesson]) -> bytes:
    records = ({"prompt": e.request.prompt, "completion": e.completion} for e in examples(lessons))
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def write_training_file(lessons: Sequence[Lesson], path: Path) -> str:
    """Returns an account of it."""
    writer = {".csv": paper_csv, ".jsonl": prompt_jsonl}.get(path.suffix.lower())
    with naming(path):
        if not writer:
            raise MootmapError("end the name in .csv or .jsonl")
        account = _account(lessons)
        with replacing(path) as scratch:
            scratch.write_bytes(writer(lessons))
    return account


def write_release(
    lessons: Sequence[Lesson],
    edits: Sequence[Edit],
    folder: Path,
    test_set: Sequence[Discussion] | None = None,
) -> str:
    """Threads that share a comment with `test_set` are left out."""
    with naming(folder):
        if folder.exists():
            raise MootmapError("it exists already, and a release is never overwritten")
        kept = [
            lesson for lesson in splits.apart_from(lessons, test_set or ()) if examples([lesson])
        ]
        overlap = "No test set was checked for overlap."
        if test_set is not None:
            shared = counted(len(splits.overlapping(lessons, test_set)), "thread")
            overlap = f"Left out {shared} that shared a comment with the test set."
        if lessons and not kept and test_set:
            raise MootmapError(f"{overlap} None is left.")
        account, parts = _account(kept), _frozen_splits(kept)
        files = {
            "splits.json": json.dumps(
                {k: [d.thread.id for d in v] for k, v in parts.items()}, indent=1
            ).encode()
        }
        for name, part in parts.items():
            if part:
                files[f"{name}.jsonl"] = jsonl.write([_anonymous(reviewed_tree(d)) for d in part])
                files[f"{name}.csv"] = paper_csv(part)
        files["labels.jsonl"], people = _labels(kept, edits)
        files["README.md"] = _card(parts, people, account, overlap).encode()
        with tempfile.TemporaryDirectory(dir=folder.absolute().parent, prefix=".") as scratch:
            (staging := Path(scratch, "release")).mkdir()
            for name, data in files.items():
                (staging / name).write_bytes(data)
            staging.rename(folder)
    return f"{account} {overlap}"


def _account(lessons: Sequence[Lesson]) -> str:
    trees = [reviewed_tree(lesson) for lesson in lessons if examples([lesson])]
    if not trees:
        raise MootmapError(NO_TREE if lessons else NOTHING)
    links = sum(len(tree.shown.nodes) for tree in trees)
    empty = links - sum(len(reviewed_summaries(tree)) for tree in trees)
    stranded = sum(len(reviewed_links(lesson)) for lesson in lessons) - links
    return (
        f"{counted(links, 'reviewed link')} in {counted(len(trees), 'thread')}."
        + f" Summaries that nobody reviewed are empty ({empty:,})." * bool(empty)
        + f" Reviewed links below an unreviewed one are left out ({stranded:,})." * bool(stranded)
    )


def _frozen_splits(lessons: Sequence[Lesson]) -> dict[str, list[Lesson]]:
    """By a hash of the text, so that a thread keeps its split as the project grows."""
    parts: dict[str, list[Lesson]] = {"train": [], "val": [], "test": []}
    for family in splits.families(lessons):
        tenth = int(min(splits.marks(family[0].thread))[-4:], 16) % 10
        parts["test" if tenth == 0 else "val" if tenth == 1 else "train"] += family
    return parts


def _anonymous(lesson: Lesson) -> Lesson:
    """With nothing of the commenters but their text."""
    thread = lesson.thread
    return Discussion(
        Thread(thread.id, thread.topic, tuple(Comment(c.id, c.text) for c in thread.comments)),
        lesson.graph,
    )


def _labels(lessons: Sequence[Lesson], edits: Sequence[Edit]) -> tuple[bytes, int]:
    """Each person's last word on each link and summary, under a number in place of their name."""
    nodes = {(d.thread.id, i) for d in lessons for i in reviewed_tree(d).shown.nodes}
    last = {
        (e.author, e.thread, e.change.node, e.change.field): e
        for e in in_force(edits)
        if e.change.field in (Field.LINK, Field.SUMMARY)
        and e.mode is not Mode.BULK
        and (e.thread, e.change.node) in nodes
    }
    people = {name: f"annotator {n}" for n, name in enumerate(dict.fromkeys(k[0] for k in last), 1)}
    records = (
        {
            "annotator": people[author],
            "thread": thread,
            "id": node,
            "field": field,
            "mode": e.mode,
            **e.change.value,
        }
        for (author, thread, node, field), e in last.items()
    )
    return "".join(json.dumps(record) + "\n" for record in records).encode(), len(people)


def _card(parts: dict[str, list[Lesson]], people: int, account: str, overlap: str) -> str:
    rows = "\n".join(
        f"| {name} | {len(part):,} | {sum(len(reviewed_tree(d).shown.nodes) for d in part):,} |"
        for name, part in parts.items()
    )
    return f"""# Data card

Argument summary graphs, exported from Mootmap on {date.today()}. {account}

| Split | Threads | Links |
|---|---|---|
{rows}

Threads that share a comment are in one split, which a hash of their text decides. {overlap}

Every link was set or confirmed singly by a person. `labels.jsonl` holds the labels of \
{counted(people, "annotator")}; its `mode` says whether each saw a proposal (assisted) or not \
(blind). The graphs follow the latest decision, and leave out disputed links.

Each split is in Mootmap’s JSONL and in the CSV form of SENSEI-ASG. Authors are left out, \
but their text is unchanged and may name people.

## To be filled in by the publisher

- The source of the comments, and its terms
- The licence of the labels
- Who annotated, and under what guidance
"""
