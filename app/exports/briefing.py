"""The briefing: two pages of DOCX for each thread. Every list and text has a limit to that end."""

import io
from datetime import UTC, datetime
from itertools import accumulate
from math import ceil
from unicodedata import east_asian_width

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Cell

from mootmap.app.exports.digest import Digest, digests
from mootmap.app.highlights import Point
from mootmap.app.theme import LIGHT
from mootmap.core.discussion import SIDES
from mootmap.core.exports.extract import Extract
from mootmap.core.text import counted, printable, shorten

POINTS, CONTESTED, QUOTED_LINES = 4, 3, 24
TITLE_LENGTH, POINT_LENGTH, LINE_LENGTH = 180, 150, 95
"""In letters of ordinary width."""
_STYLES = {  # Size, colour, bold, and points before and after.
    "Normal": (10, LIGHT.text, False, 0, 4),
    "Title": (18, LIGHT.topic, True, 0, 6),
    "Heading 1": (12.5, LIGHT.topic, True, 12, 4),
    "Heading 2": (10.5, LIGHT.topic, True, 2, 3),
    "Figure": (20, LIGHT.text, True, 0, 0),
    "Point": (10, LIGHT.text, False, 0, 1),
    "Details": (8.5, LIGHT.muted, False, 0, 6),
    "Quote": (10, LIGHT.text, False, 0, 1),
    "List Bullet": (9, LIGHT.text, False, 0, 2),
    "Footer": (8, LIGHT.muted, False, 0, 0),
}


def write(extracts: list[Extract]) -> bytes:
    document, file, threads = _blank_document(), io.BytesIO(), digests(extracts)
    document.core_properties.title = _fitted(threads[0].topic, TITLE_LENGTH)
    for place, digest in enumerate(threads):
        title = document.add_paragraph(_fitted(digest.topic, TITLE_LENGTH), "Title")
        title.paragraph_format.page_break_before = place > 0
        document.add_paragraph(digest.subtitle, "Details")
        _add_counts(document, digest)
        _add_main_points(document, digest)
        _add_quotations(document, digest.quotations())
        for heading, sentences in (
            ("What was reviewed, and what was not", digest.review()),
            ("Sources", digest.sources()),
            ("Caveats", digest.caveats()),
        ):
            document.add_heading(heading)
            for sentence in sentences:
                document.add_paragraph(_fitted(sentence, 300), "List Bullet")
    document.save(file)
    return file.getvalue()


def _blank_document() -> Document:
    document = docx.Document()
    page, properties = document.sections[0], document.core_properties
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(19)
    page.footer_distance = Mm(10)
    page.footer.paragraphs[0].text = "Briefing made with Mootmap"
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    for name, (size, colour, bold, before, after) in _STYLES.items():
        if name not in document.styles:
            added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = document.styles["Normal"]
        style = document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # The theme's font would prevail.
        style.font.name, style.font.size, style.font.bold = "Arial", Pt(size), bold
        style.font.color.rgb = _rgb(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        spacing.keep_with_next = name not in ("Normal", "Details", "List Bullet", "Footer")
    return document


def _add_counts(document: Document, digest: Digest) -> None:
    document.add_heading("How the sides balance")
    counts = digest.counts()
    for cell, count in zip(document.add_table(1, len(counts)).rows[0].cells, counts, strict=True):
        _head(cell, f"{count.comments:,}", "Figure", LIGHT.of_standing(count.standing))
        noun = "comment" if count.comments == 1 else "comments"
        cell.add_paragraph(f"{noun} {count.standing.lower()}", "Point")
        cell.add_paragraph(count.details, "Details")
    for remark in digest.remarks_on_counts():
        document.add_paragraph(remark)


def _add_main_points(document: Document, digest: Digest) -> None:
    document.add_heading("Main points")
    for cell, side in zip(document.add_table(1, 2).rows[0].cells, SIDES, strict=True):
        _head(cell, side, "Heading 2", LIGHT.of_standing(side))
        _add_points(cell, digest.main_points(side)[:POINTS])
    if contested := digest.contested():
        document.add_heading("Most contested")
        _add_points(document, contested[:CONTESTED])


def _add_points(place: Document | _Cell, points: list[Point]) -> None:
    for point in points:
        place.add_paragraph(_fitted(point.text, POINT_LENGTH), "Point")
        place.add_paragraph(point.details, "Details")
    if not points:
        place.add_paragraph("None.", "Details")


def _add_quotations(document: Document, pinned: list[Point]) -> None:
    if not pinned:
        return
    document.add_heading("In their own words")
    shown = _quoted([point.text for point in pinned[:QUOTED_LINES]])
    for text, point in zip(shown, pinned, strict=False):
        document.add_paragraph(f"“{text}”", "Quote")
        document.add_paragraph(_fitted(point.details, 90), "Details")
    rest = len(pinned) - len(shown)
    more = f" The HTML report has {counted(rest, 'more quotation')}." * bool(rest)
    document.add_paragraph(f"Chosen by the analyst; not a sample.{more}", "Details")


def _quoted(texts: list[str]) -> list[str]:
    """The longest are shortened until all fit, but to no less than two lines; then the last go."""
    for lines in range(QUOTED_LINES, 1, -1):
        fitted = [_fitted(text, lines * LINE_LENGTH) for text in texts]
        needs = (min(lines, ceil(sum(map(_width, text)) / LINE_LENGTH)) + 1 for text in fitted)
        count = sum(total <= QUOTED_LINES for total in accumulate(needs))
        if count == len(texts):
            break
    return fitted[:count]


def _head(cell: _Cell, text: str, style: str, colour: str) -> None:
    first = cell.paragraphs[0]
    first.style = style
    first.add_run(text).font.color.rgb = _rgb(colour)


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour.removeprefix("#"))


def _fitted(text: str, letters: int) -> str:
    """Shortened by the room that it takes, since capitals and Chinese take more."""
    line = printable(shorten(text, letters))
    return shorten(line, max(1, sum(width <= letters for width in accumulate(map(_width, line)))))


def _width(character: str) -> float:
    return 2.4 if east_asian_width(character) in "WF" else 1.6 if character.isupper() else 1
