"""Kialo's text export: claims under numbers such as "1.2.", each a Pro or a Con."""

import re

from mootmap.core.discussion import Discussion
from mootmap.core.formats import maps
from mootmap.core.formats.accounts import tally
from mootmap.core.formats.maps import Edge, Statement
from mootmap.core.formats.markup import without_markdown
from mootmap.core.graph import Relation
from mootmap.core.thread import TOPIC

_TITLE = re.compile(r"\s*Discussion Title:(.*)", re.IGNORECASE)
_CLAIM = re.compile(
    r"^[ \t]*(\d+(?:\.\d+)*)\.[^\S\n]+(?:(pro|con|thesis):\s*)?", re.MULTILINE | re.IGNORECASE
)
_FIRST_ARGUMENT = re.compile(r"\s*1\.\s.*\s+1\.1\.\s+(Pro|Con):")
_SOURCES = re.compile(r"^Sources:\s*(?=\Z|\[\d|\d)", re.MULTILINE)
_REFERENCE = re.compile(r"->\s*See (\d+(?:\.\d+)*)\.?")
_LONGEST_THESIS = 2000


def recognises(text: str) -> bool:
    return bool((_TITLE.match(text) and _CLAIM.search(text)) or _FIRST_ARGUMENT.match(text))


def read(text: str, name: str) -> list[Discussion]:
    claims = _claims(_SOURCES.split(text)[0])
    # A claim with several parents is written out once, and is "-> See 1.2." elsewhere.
    originals = {
        number: found[1] if (found := _REFERENCE.fullmatch(body)) and found[1] in claims else number
        for number, (_, body) in claims.items()
    }
    statements = {
        number: Statement(without_markdown(body))
        for number, (_, body) in claims.items()
        if originals[number] == number
    }
    edges, lost = [], 0
    for number in sorted(claims, key=lambda number: number not in statements):
        side, parent = claims[number][0], originals.get(number.rpartition(".")[0])
        if side in ("pro", "con") and parent in statements and originals[number] in statements:
            relation = Relation.SUPPORTS if side == "pro" else Relation.ATTACKS
            edges.append(Edge(originals[number], parent, relation))
        else:
            lost += side in ("pro", "con")
    # With several theses, number 1 may be the question that they answer.
    theses = [number for number in statements if claims[number][0] not in ("pro", "con")]
    title = stated[1].strip() if (stated := _TITLE.match(text)) else ""
    tops = [number for number in theses if "." not in number] or theses
    main = tops[0] if len(tops) == 1 else None
    if not main:
        statements[main := TOPIC] = Statement(title or name)
    edges += [Edge(number, main, Relation.SUPPORTS) for number in theses if number != main]
    notes = (
        *tally("Claims whose parent is missing from the file", lost),
        *tally("Theses placed as supports of the topic", len(set(theses) - {main})),
    )
    return [maps.fitted(name, name, statements, edges, main, notes)]


def _claims(text: str) -> dict[str, tuple[str, str]]:
    """The side and the text of each number. A numbered list inside a claim stays its text."""
    starts: dict[str, re.Match[str]] = {}
    for start in _CLAIM.finditer(text):
        number, ahead = start[1], text[start.end() : start.end() + _LONGEST_THESIS]
        follows_gap = text[max(0, start.start() - 2) : start.start()] == "\n\n"
        is_thesis = not starts or follows_gap or f"\n{number}.1. " in ahead
        if number not in starts and (start[2] or "." in number or is_thesis):
            starts[number] = start
    ends = [*(start.start() for start in starts.values()), len(text)][1:]
    return {
        number: ((start[2] or "").lower(), text[start.end() : end].strip())
        for (number, start), end in zip(starts.items(), ends, strict=True)
    }
