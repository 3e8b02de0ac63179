"""Argdown: the topic, and under it a statement for each node, with its comment as data."""

import json
import re
from collections.abc import Iterator, Mapping

from mootmap.core.discussion import Discussion
from mootmap.core.exports.outline import sections
from mootmap.core.exports.statements import data, has_edge, statement
from mootmap.core.graph import Relation
from mootmap.core.text import one_line, printable
from mootmap.core.thread import TOPIC

MAX_DEPTH = 24
# Some signs are syntax only with what follows: .A. and :+1: are symbols, -- and === are rules.
_SYNTAX = re.compile(r"[\\@#*_\[\]<>{}]|[.:](?=\S)|-(?=-)|=(?==)|/(?=[/*])")
# A brace would end the data even inside a string, and YAML refuses or folds the rest.
_UNSAFE_IN_DATA = re.compile(r"[{}\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def write(discussions: list[Discussion]) -> bytes:
    blocks = (block for n, d in enumerate(discussions, 1) for block in _blocks(d, n))
    return ("\n\n".join(blocks) + "\n").encode()


def _blocks(discussion: Discussion, place: int) -> Iterator[str]:
    graph, numbers = discussion.shown, discussion.texts.numbers
    suffix = f" of thread {place}" * (place > 1)  # A title means one statement in the whole file.
    titles = {TOPIC: f"Topic{suffix}"} | {i: f"c{numbers[i]}{suffix}" for i in graph.nodes}
    lines = {
        i: _definition(titles[i], statement(discussion, node), data(discussion, node))
        for i, node in graph.nodes.items()
    }
    about = {"id": TOPIC, "thread": discussion.thread.id}
    lines[TOPIC] = _definition(titles[TOPIC], graph.topic, about)
    linked = {i: [c for c in ids if has_edge(graph.nodes[c])] for i, ids in graph.children.items()}
    roots = [TOPIC, *(i for i, node in graph.nodes.items() if not has_edge(node))]
    for section in sections(linked, MAX_DEPTH, roots):
        # A section that continues a deep branch refers back to its root.
        block = [lines.pop(section.root, f"[{titles[section.root]}]")]
        for i, depth in section.rows:
            sign = "+" if graph.nodes[i].link.relation is Relation.SUPPORTS else "-"
            block.append(f"{'  ' * depth}{sign} {lines.pop(i)}")
        yield "\n".join(block)


def _definition(title: str, text: str, about: Mapping[str, str | bool]) -> str:
    escaped = _SYNTAX.sub(r"\\\g<0>", printable(one_line(text)))
    pairs = ", ".join(f"{key}: {_yaml(value)}" for key, value in about.items())
    return f"[{title}]{f': {escaped}' * bool(escaped)} {{{pairs}}}"


def _yaml(value: str | bool) -> str:
    written = json.dumps(value, ensure_ascii=False)
    return _UNSAFE_IN_DATA.sub(lambda match: f"\\u{ord(match[0]):04x}", written)
