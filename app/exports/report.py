"""The report: one HTML file that needs nothing else, and may load nothing else."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from hashlib import sha256

import jinja2

from mootmap import resources
from mootmap.app import wording
from mootmap.app.exports.digest import digests
from mootmap.app.theme import DARK, LIGHT
from mootmap.core.discussion import SIDES, Discussion
from mootmap.core.exports.extract import Extract
from mootmap.core.exports.outline import Section, sections
from mootmap.core.graph import Node
from mootmap.core.text import printable, shorten
from mootmap.core.thread import TOPIC

MAX_DEPTH = 12
_FOLDER = resources.FOLDER / "report"


@dataclass(frozen=True)
class Row:
    node: Node
    closes: int
    """How many elements end after it: none if its replies follow."""
    is_continued: bool


def write(extracts: list[Extract]) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    script = (_FOLDER / "report.js").read_text("utf-8")
    page = environment.get_template("report.html").render(
        digests=digests(extracts),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        light=asdict(LIGHT),
        dark=asdict(DARK),
        trees=_trees,
        review_of=_review_of,
        wording=wording,
        shorten=shorten,
        SIDES=SIDES,
        TOPIC=TOPIC,
    )
    return printable(page).encode()


def _trees(view: Discussion) -> Iterator[tuple[str, Iterator[Row]]]:
    for section in sections(view.shown.children, MAX_DEPTH):
        yield section.root, _rows(view, section)


def _rows(view: Discussion, section: Section) -> Iterator[Row]:
    following = [*(depth for _, depth in section.rows[1:]), 1]
    for (i, depth), next_depth in zip(section.rows, following, strict=False):
        is_continued = depth == MAX_DEPTH and bool(view.shown.children[i])
        yield Row(view.shown.nodes[i], depth - next_depth + 1, is_continued)


def _review_of(view: Discussion, node: Node) -> str:
    unreviewed = "unreviewed" if view.shown.model and node.link.relation else ""
    link = f"link {wording.REVIEWS[node.link_review]}" if node.link_review else unreviewed
    summary = node.summary_review and f"summary {wording.REVIEWS[node.summary_review]}"
    return wording.joined(link, summary, "disputed" * bool(node.conflicts))
