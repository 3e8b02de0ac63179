"""brat's standoff annotations of claims and premises. The .ann file holds each span's text."""

import re

from mootmap.core.discussion import Discussion
from mootmap.core.formats import maps
from mootmap.core.formats.maps import Edge, Statement
from mootmap.core.graph import Relation

_SPAN = re.compile(r"^ *(T\d+)\s+(\S+)\s+(\d+)\s\d+(?:;\d+\s\d+)*[^\S\n]+(.*)", re.MULTILINE)
_LINK = re.compile(r"^ *R\d+\s+(\S+)\s+\w+:(\w+)\s+\w+:(\w+)", re.MULTILINE)
_STANCE = re.compile(r"^ *A\d+\s+Stance\s+(T\d+)\s+(For|Against)", re.MULTILINE | re.IGNORECASE)
_RELATIONS = {
    Relation.SUPPORTS: ("support", "for", "pro"),
    Relation.ATTACKS: ("attack", "against", "con", "rebut", "undercut", "partial-attack"),
}


def recognises(text: str) -> bool:
    first_line = text.lstrip()[:200].partition("\n")[0]
    return bool(re.match(r"[TRAE#*]\d*\t", first_line) and _SPAN.search(text))


def spans(text: str) -> dict[str, tuple[str, str]]:
    """The kind and the words of each, in reading order."""
    found = sorted(_SPAN.findall(text), key=lambda span: (len(span[2]), span[2]))
    return {i: (kind, words) for i, kind, _, words in found}


def read(text: str, name: str) -> list[Discussion]:
    marked = spans(text)
    statements = {i: Statement(words) for i, (_, words) in marked.items()}
    major = [i for i, (kind, _) in marked.items() if re.fullmatch(r"(?i)major.?claim", kind)]
    main = major[0] if major else None
    stated = _LINK.findall(text)
    if main:
        stated += [(side, claim, main) for claim, side in _STANCE.findall(text)]
        stated += [("supports", restatement, main) for restatement in major[1:]]
    edges, notes = [], []
    for kind, source, target in stated:
        relation = next(
            (r for r, names in _RELATIONS.items() if kind.lower().startswith(names)), None
        )
        if relation and source in statements and target in statements:
            edges.append(Edge(source, target, relation))
        else:
            notes.append(f"Left out the link “{kind}” from {source} to {target}.")
    return [maps.fitted(name, name, statements, edges, main, tuple(notes))]
