"""CSV files: a comment a row, or the papers' corpora with a thread a row."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import links, paper
from mootmap.core.text import one_line, shorten
from mootmap.core.thread import TOPIC, Comment, Thread, content_ids

# The headings of each column, best first, compared in lower case and without punctuation.
HEADINGS = {
    "text": "text commenttext commentbody body comment message content response answer "
    "argument feedback comments responses posttext textoriginal textdisplay "
    "kommentar commentaire comentario",
    "id": "commentid cid id postid messageid responseid no nr number",
    "parent": "replyto replytoid inreplyto inreplytoid parentcommentid parentid parent",
    "author": "author authorname username user commenter name authorid userid "
    "verfasser autor auteur",
    "thread": "threadid thread linkid submissionid conversationid discussionid articleid",
    "topic": "topic topics threadtitle claim question",
    "summaries": "summaries",
    "row": "unnamed0",
}
TOP_LEVEL = {"", "0", "-1", "-", "root", "topic", "null", "none", "nan", "na", "n/a", "#n/a"}
ROWS_ABOVE_HEADER = 30

csv.field_size_limit(2**31 - 1)  # Overlong comments get a clearer refusal later.


@dataclass(frozen=True)
class _Header:
    delimiter: str
    line: int
    width: int
    columns: dict[str, int]


def recognises(text: str, suffix: str) -> bool:
    return suffix in (".csv", ".tsv") or bool(
        (header := _find_header(text)) and len(header.columns) > 1
    )


def read(text: str, name: str) -> list[Discussion]:
    header = _find_header(text)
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
    threads = defaultdict(list)
    thread_id = topic = ""
    for _, row in rows:
        # In a spreadsheet, people state a thread and its topic once, on its first row.
        thread_id = _id(row.get("thread", "")) or thread_id
        topic = one_line(row.get("topic", "")) or topic
        threads[thread_id or topic].append(row)
    return [_comment_thread(key or name, group) for key, group in threads.items()]


def _find_header(text: str) -> _Header | None:
    """The row, and the delimiter, under which the most headings are known."""
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        for cells in islice(reader, ROWS_ABOVE_HEADER):
            if "text" in (columns := _columns(cells)):
                found.append(_Header(delimiter, reader.line_num, len(cells), columns))
    return max(found, key=lambda header: (len(header.columns), header.width), default=None)


def _columns(cells: list[str]) -> dict[str, int]:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    columns = {}
    for role, headings in HEADINGS.items():
        if known := [heading for heading in headings.split() if heading in names]:
            columns[role] = names.index(known[0])
    if "summaries" in columns and (first := min(columns.values())) and not names[first - 1]:
        columns.setdefault("row", first - 1)  # pandas writes its index under an empty heading
    return columns


def _rows(text: str, header: _Header) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header, with their line numbers, skipping those that hold nothing."""
    lines = (line.rstrip(" \n") + "\n" for line in islice(io.StringIO(text), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[header.width :]):
                raise MootmapError(
                    f"line {line} has {len(cells)} cells but the header has {header.width}; "
                    f"put quotes around text that holds {header.delimiter!r}"
                )
            cells += [""] * header.width
            row = {role: cells[place].strip() for role, place in header.columns.items()}
            if any(row.values()) and _columns(cells[: header.width]) != header.columns:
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
            row.get("author") or None,
            _reply_to(row["parent"], known) if has_replies else None,
        )
        for i, row in zip(ids, rows, strict=True)
    ]
    repaired, notes = links.repair(comments)
    thread = Thread(thread_id, topic, repaired, independent=not has_replies)
    return Discussion(thread, notes=notes)


def _id(cell: str) -> str:
    """Spreadsheets turn the id 7 into 7.0 in a column that has gaps."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell)


def _reply_to(cell: str, ids: set[str]) -> str:
    parent = _id(cell)
    if parent in ids:
        return parent
    if parent.lower() in TOP_LEVEL or parent.startswith("t3_"):
        return TOPIC
    return parent.removeprefix("t1_")
