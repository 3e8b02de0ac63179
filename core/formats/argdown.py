"""Argdown: statements and arguments, their relations, and premise-conclusion structures."""

import json
import re
from dataclasses import dataclass, field

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import maps, own_maps
from mootmap.core.formats.maps import Edge, Statement
from mootmap.core.formats.markup import without_markdown
from mootmap.core.formats.records import Record
from mootmap.core.graph import Relation
from mootmap.core.text import one_line
from mootmap.core.thread import content_id

_FRONT_MATTER = re.compile(r"\s*={3,}[ \t]*\n(.*?)\n={3,}", re.DOTALL)
_TITLE = re.compile(r"^title:\s*['\"]?(.*?)['\"]?\s*$", re.MULTILINE)
_STRING = r'"(?:\\.|[^"\\\n])*+"'
_DATA = rf'\{{(?=\s*["\w-]+\s*:)(?:{_STRING}|[^{{}}]|\{{[^{{}}]*+\}})*+\}}'
# Escapes and addresses are matched only so that nothing inside them passes for a comment.
_ASIDES = re.compile(
    rf"(\\.|\w://\S*)|({_DATA})|(?:\n[ \t]*)?(?:<!--(?s:.*?)(?:-->|\Z)|/\*(?s:.*?)(?:\*/|\Z)|//.*)"
)
_DATA_MARK = re.compile(r"\0(\d+)\0")
_DATA_FIELD = re.compile(rf'"?(\w+)"?\s*:\s*({_STRING}|true)')
_MARKER = re.compile(
    r"([ \t]*)(?:(<[-+_]|[-+_]>|><|[-+_](?=\s))|(\(\d+\))|(#{1,6}\s)|(\*\s|\d+\.\s))?\s*(.*)"
)
_NAMED = re.compile(r"(\[(?:\\.|[^\]\\])+\]|<(?:\\.|[^>\\])+>)\s*(?::(.*)|(\0\d+\0)?\s*$)")
_DECORATION = re.compile(
    r"(\\.)|@[\[<]([^\[\]<>]+)[\]>]|(?<!\S)#(?:\([^()]*\)|[^\W\d][\w-]*)|\*{1,2}(?=\S)|(?<=\S)\*{1,2}"
    r"|(?<!\w)_{1,2}(?=\S)|(?<=\S)_{1,2}(?!\w)"
)
_DEFINITION = re.compile(r"^[ \t]*([-+] )?(\[[^\]\n]+\]|<[^>\n]+>):", re.MULTILINE)
_OWN_TOPIC = re.compile(r'\[Topic\].*\{id: "topic"')
_RELATION_LINE = re.compile(r"^[ \t]+(<?[-+]>?) +\S|^[ \t]*-{4,}[ \t]*\n\s*\(\d", re.MULTILINE)


def recognises(source: str, suffix: str) -> bool:
    is_named = suffix in (".argdown", ".ad", ".adown", ".argdn")
    return is_named or bool(
        _OWN_TOPIC.match(source)
        or (
            suffix not in (".csv", ".tsv")
            and (_DEFINITION.search(source) or _FRONT_MATTER.match(source))
            and _RELATION_LINE.search(source)
        )
    )


@dataclass
class _Item:
    indent: int
    marker: str
    """A relation's symbol, "()" in an argument's numbered list, "--" for its inference, or ""."""
    lines: list[str]


def read(source: str, name: str) -> list[Discussion]:
    title = name
    if front := _FRONT_MATTER.match(source):
        title = stated[1] if (stated := _TITLE.search(front[1])) else name
        source = source[front.end() :]
    document = _Document()
    for item in _items(_ASIDES.sub(document.put_aside, source.replace("\0", ""))):
        document.add(item)
    edges = [*document.nested, *document.outgoing, *document.implied]
    if own_maps.recognises(document.data):
        return own_maps.read(name, document.statements, edges, document.data)
    return [maps.fitted(name, title, document.statements, edges)]


def _items(source: str) -> list[_Item]:
    """Each statement with its continuation lines. Headings and inference rules are left out."""
    items: list[_Item] = []
    after_gap, in_list, in_rule = True, False, False
    for line in source.split("\n"):
        bare = line.strip()
        if in_rule or (in_list and bare.startswith("--")):
            is_whole = len(bare) > 3 and bare.endswith("--")
            in_rule = bool(bare) and (not bare.endswith("--") if in_rule else not is_whole)
            items.append(_Item(0, "--", []))
            continue
        found = _MARKER.match(line)
        assert found
        indent, symbol, number, heading, bullet, rest = found.groups()
        if not bare or heading:
            after_gap = True
            continue
        if symbol or number or after_gap or (bullet and indent):
            marker = "()" if number else symbol or ""
            items.append(_Item(len(indent.expandtabs(4)), marker, [rest]))
            in_list = bool(number) or (in_list and bool(symbol))
        else:
            items[-1].lines.append(bare)
        after_gap = False
    return items


@dataclass
class _Document:
    statements: dict[str, Statement] = field(default_factory=dict)
    data: dict[str, Record] = field(default_factory=dict)
    nested: list[Edge] = field(default_factory=list)
    outgoing: list[Edge] = field(default_factory=list)
    implied: list[Edge] = field(default_factory=list)
    _raw_data: list[str] = field(default_factory=list)
    _above: list[tuple[int, str]] = field(default_factory=list)
    _premises: list[str] = field(default_factory=list)
    _argument: str | None = None
    _concludes: bool = False

    def put_aside(self, found: re.Match[str]) -> str:
        """Drops a comment, and leaves a mark in place of data."""
        if not found[2]:
            return found[1] or ""
        self._raw_data.append(found[2])
        return f"\0{len(self._raw_data) - 1}\0"

    def add(self, item: _Item) -> None:
        if item.marker == "--":
            self._concludes = True
            return
        key, is_argument = self._define(one_line(" ".join(item.lines)))
        if item.marker in ("", "()"):
            self._above = [(-1, key)]
            if item.marker:
                self._add_step(key)
            else:
                self._argument, self._premises = key if is_argument else None, []
            return
        while len(self._above) > 1 and self._above[-1][0] >= item.indent:
            self._above.pop()
        if self._above:
            parent, undercuts = self._above[-1][1], "_" in item.marker
            relation = Relation.SUPPORTS if "+" in item.marker else Relation.ATTACKS
            if item.marker.endswith(">"):
                self.outgoing.append(Edge(parent, key, relation, undercuts))
            else:
                self.nested.append(Edge(key, parent, relation, undercuts))
        self._above.append((item.indent, key))

    def _add_step(self, key: str) -> None:
        """Premises support their argument, and it supports its first conclusion."""
        if self._concludes:
            through = self._argument or key
            self.implied += [
                Edge(premise, through, Relation.SUPPORTS) for premise in self._premises
            ]
            self.implied += [Edge(through, key, Relation.SUPPORTS)] * (through != key)
            self._argument, self._premises, self._concludes = None, [], False
        self._premises.append(key)

    def _define(self, line: str) -> tuple[str, bool]:
        """The statement's key, and whether it is an argument."""
        data = self._data_in(line)
        named = _NAMED.match(line)
        words = _plain(named[2] or "" if named else line)
        title = _plain(named[1][1:-1]) if named else ""
        is_argument = line.startswith("<") and bool(named)
        key = (f"<{title}>" if is_argument else title) or content_id(words)
        if key not in self.statements or (words and self.statements[key].text == title):
            self.statements[key] = Statement(words or ("" if "text" in data else title))
        self.data.setdefault(key, {}).update(data)
        return key, is_argument

    def _data_in(self, line: str) -> Record:
        pairs = (
            p for n in _DATA_MARK.findall(line) for p in _DATA_FIELD.findall(self._raw_data[int(n)])
        )
        try:
            return {key: json.loads(value, strict=False) for key, value in pairs}
        except ValueError as error:
            raise MootmapError(f"the data of {_plain(line)[:40]!r} has a bad escape") from error


def _plain(line: str) -> str:
    bare = _DECORATION.sub(lambda found: found[1] or found[2] or "", _DATA_MARK.sub("", line))
    return one_line(without_markdown(bare))
