"""Finds a table's header row, its delimiter, and what each column holds."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

# The headings of each column, best first, compared in lower case and without punctuation.
HEADINGS = {
    "id": "commentid cid id messageid responseid no nr number",
    "parent": "replyto replytoid inreplyto inreplytoid parentcommentid parentid parent",
    "author": "author authorname username user commenter name authorid userid verfasser auteur",
    "thread": "threadid thread linkid submissionid conversationid discussionid articleid",
    "post": "postid",
    "topic": "topic topics threadtitle claim question",
    "summaries": "summaries",
    "row": "unnamed0",
}
SURE_TEXT = "commenttext commentbody text body textoriginal".split()
_LIKELY_TEXT = re.compile(
    r"(your|any|other|further|free|post|review|reply)*"
    r"(comment|text|textdisplay|message|content|response|answer|argument|feedback|opinion|view"
    r"|detail|reason|kommentar|commentaire|comentario)s?"
)
ROWS_ABOVE_HEADER = 30
SAMPLE_ROWS = 200
ONE_COLUMN = "\x1f"
"""A delimiter that never occurs, so that commas are text."""

csv.field_size_limit(2**31 - 1)  # Overlong comments get a clearer refusal later.


@dataclass(frozen=True)
class Header:
    delimiter: str
    line: int
    cells: list[str]
    columns: dict[str, int]
    other_texts: list[str]
    """Columns that might have been the text."""
    is_regular: bool
    """It is the first row, and the rows below are as wide."""


def find_header(text: str) -> Header | None:
    """The row, and the delimiter, under which the most headings are known."""
    found = []
    for delimiter in f"{ONE_COLUMN},;\t|":
        reader = csv.reader(io.StringIO(text[:300_000]), delimiter=delimiter, skipinitialspace=True)
        lines = [(cells, reader.line_num) for cells in islice(reader, SAMPLE_ROWS)]
        rows, widest_above = [cells for cells, _ in lines], 0
        for place, (cells, line) in enumerate(lines[:ROWS_ABOVE_HEADER]):
            below, filled = rows[place + 1 :], sum(bool(cell.strip()) for cell in cells)
            columns, texts = (
                _columns(cells),
                _text_columns(cells, below, not widest_above and filled > 1),
            )
            # A value such as "Feedback" in a row of data must not pass for a heading.
            if texts and (filled > widest_above or filled == widest_above == 1 or len(columns) > 1):
                is_regular = not widest_above and all(
                    len(row) == len(cells) for row in below[:3] if row
                )
                others = [cells[i].strip() for i in texts[1:]]
                found.append(
                    Header(
                        delimiter, line, cells, {"text": texts[0], **columns}, others, is_regular
                    )
                )
            widest_above = max(widest_above, filled)
    return max(found, key=lambda header: (len(header.columns), len(header.cells)), default=None)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _columns(cells: list[str]) -> dict[str, int]:
    names, columns = list(map(_plain, cells)), {}
    for role, headings in HEADINGS.items():
        if known := [heading for heading in headings.split() if heading in names]:
            columns[role] = names.index(known[0])
    if "summaries" in columns and "" in names:
        # pandas writes its index under an empty heading, usually just before the rest.
        first_named = next(place for place, name in enumerate(names) if name)
        columns.setdefault("row", first_named - 1 if first_named else names.index(""))
    return columns


def _text_columns(cells: list[str], below: list[list[str]], may_be_questions: bool) -> list[int]:
    """Likeliest first. Beside "comments", an "answer" may be only Yes or No, so length decides."""
    names = list(map(_plain, cells))
    if sure := [names.index(name) for name in SURE_TEXT if name in names]:
        return sure[:1]
    likely = [
        place
        for place, name in enumerate(names)
        if _LIKELY_TEXT.fullmatch(name) or (may_be_questions and cells[place].strip().endswith("?"))
    ]
    return sorted(likely, key=lambda i: -sum(len(row[i]) for row in below if len(row) > i))
