"""CSV files: a comment a row, or the papers' corpora with a thread a row."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import links, paper
from mootmap.core.formats.headings import Header, find_header
from mootmap.core.text import one_line, shorten
from mootmap.core.thread import TOPIC, Comment, Thread, content_ids

TOP_LEVEL = {"", "0", "-1", "-", "root", "topic", "null", "none", "nan", "na", "n/a", "#n/a"}


def recognises(text: str, suffix: str) -> bool:
    if suffix in (".csv", ".tsv"):
        return True
    header = find_header(text)
    return bool(header and len(header.columns) > (1 if header.is_regular else 2))


def read(text: str, name: str) -> list[Discussion]:
    header = find_header(text)
    if not header:
        first = shorten(text.strip().split("\n", 1)[0], 80)
        raise MootmapError(
            f'no column is headed "text", "comment" or "body" (the first row is {first!r})'
        )
    rows = list(_rows(text, header))
    if "summaries" in header.columns or (
        rows and all(paper.has_topic(row["text"]) for _, row in rows)
    ):
        return [_corpus_thread(line, row) for line, row in rows]
    if "post" in header.columns:  # A forum's "post id" names a comment; a blog's names its thread.
        is_unique = len({row["post"] for _, row in rows}) == len(rows)
        for _, row in rows:
            row.setdefault(
                "id" if is_unique and "id" not in header.columns else "thread", row["post"]
            )
    threads = defaultdict(list)
    thread_id = topic = ""
    for _, row in rows:
        # In a spreadsheet, people state a thread and its topic once, on its first row.
        thread_id = _id(row.get("thread", "")) or thread_id
        topic = one_line(row.get("topic", "")) or topic
        threads[thread_id or topic].append(row)
    discussions = [_comment_thread(key or name, group) for key, group in threads.items()]
    if not header.other_texts:
        return discussions
    used, others = header.cells[header.columns["text"]], ", ".join(map(repr, header.other_texts))
    note = f'Read the column {used!r}, not {others}. To read another, head it "text".'
    return [replace(d, notes=(note, *d.notes)) for d in discussions]


def _rows(text: str, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header, with their line numbers, skipping those that hold nothing."""
    lines = (line.rstrip(" \n") + "\n" for line in islice(io.StringIO(text), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line, width = header.line + 1, len(header.cells)
    headings = {role: header.cells[place].strip() for role, place in header.columns.items()}
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[width:]):
                raise MootmapError(
                    f"line {line} has {len(cells)} cells but the header has {width}; "
                    f"put quotes around text that holds {header.delimiter!r}"
                )
            cells += [""] * width
            row = {role: cells[place].strip() for role, place in header.columns.items()}
            if any(row.values()) and row != headings:
                yield line, row
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise MootmapError(
            f"line {line} has a quotation mark that is not closed or not doubled"
        ) from error


def _corpus_thread(line: int, row: dict[str, str]) -> Discussion:
    with naming(f"line {line}"):
        text = f"{row['text']}\n{row.get('summaries', '')}"
        if not paper.has_topic(text) and not paper.recognises(text):
            raise MootmapError('the comments are not in the papers\' form ("Comment 1: …")')
        return paper.read_thread(
            text, row.get("topic", ""), _id(row.get("id") or row.get("row", ""))
        )


def _comment_thread(thread_id: str, rows: list[dict[str, str]]) -> Discussion:
    topic = next((one_line(row["topic"]) for row in rows if row.get("topic")), thread_id)
    has_replies = "parent" in rows[0]
    if "id" not in rows[0] and any(row.get("parent", "").lower() not in TOP_LEVEL for row in rows):
        raise MootmapError('there is a reply column but no "id" column for it to refer to')
    answered = {_id(row.get("parent", "")) for row in rows} - {""}
    rows = [row for row in rows if row["text"] or _id(row.get("id", "")) in answered]
    fallbacks = content_ids(row["text"] for row in rows)
    ids = [
        _id(row.get("id", "")) or fallback for row, fallback in zip(rows, fallbacks, strict=True)
    ]
    known = set(ids)
    comments = [
        Comment(
            i,
            row["text"],
            one_line(row.get("author", "")) or None,
            _reply_to(row["parent"], known, thread_id) if has_replies else None,
        )
        for i, row in zip(ids, rows, strict=True)
    ]
    repaired, notes = links.repair(comments)
    thread = Thread(thread_id, topic, repaired, independent=not has_replies)
    return Discussion(thread, notes=notes)


def _id(cell: str) -> str:
    """Spreadsheets turn the id 7 into 7.0 in a column that has gaps."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell)


def _reply_to(cell: str, ids: set[str], thread_id: str) -> str:
    parent = _id(cell)
    if parent in ids:
        return parent
    if parent.lower() in TOP_LEVEL or parent == thread_id or parent.startswith("t3_"):
        return TOPIC
    return parent.removeprefix("t1_")
