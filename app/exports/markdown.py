"""Markdown: the tree as nested lists, with each comment quoted under its summary."""

import re
from collections.abc import Iterator

from mootmap.app import wording
from mootmap.core.discussion import Discussion
from mootmap.core.exports.outline import sections
from mootmap.core.text import one_line, printable
from mootmap.core.thread import TOPIC

MAX_DEPTH = 6
# CommonMark's signs, and GitHub's tables, maths, emoji, mentions and bare links.
_SYNTAX = re.compile(
    r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE
)


def write(discussions: list[Discussion]) -> bytes:
    return ("\n\n".join(block for d in discussions for block in _blocks(d)) + "\n").encode()


def _blocks(view: Discussion) -> Iterator[str]:
    graph = view.shown
    yield f"# {_escaped(graph.topic)}"
    yield f"{wording.tally(view)}. {wording.provenance(graph)}."
    yield from _quotation(view.thread.opening, "")
    for section in sections(graph.children, MAX_DEPTH):
        if section.root != TOPIC:
            yield f"## Replies to {_escaped(wording.number(view, section.root))}"
        for i, depth in section.rows:
            node, indent = graph.nodes[i], "  " * depth
            is_cut = depth == MAX_DEPTH and bool(graph.children[i])
            details = wording.joined(
                wording.byline(view, i),
                wording.link(view, node.link),
                wording.state(view, node),
                "replies continue below" * is_cut,
            )
            summary = f" {_escaped(wording.line(view, i))}" if node.summary else ""
            yield f"{indent[2:]}- **{view.standings[i]}:**{summary} ({_escaped(details)})"
            yield from _quotation(wording.full_text(view, i), indent)


def _quotation(text: str, indent: str) -> Iterator[str]:
    if lines := [f"{indent}> {_escaped(line)}" for line in text.splitlines() if line.strip()]:
        yield f"\n{indent}>\n".join(lines)


def _escaped(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", printable(one_line(text)))
