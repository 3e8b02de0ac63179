"""Graphviz's DOT: a box for each node, with an arrow to its parent."""

import textwrap
from collections.abc import Iterator

from mootmap.app import wording
from mootmap.app.theme import LIGHT
from mootmap.core.discussion import Discussion
from mootmap.core.graph import Relation
from mootmap.core.text import printable, shorten
from mootmap.core.thread import TOPIC

LINE, LONGEST = 40, 400
_STYLES = {Relation.SUPPORTS: "solid", Relation.ATTACKS: "dashed"}
# In a label, Graphviz obeys backslashes and HTML's entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_HEAD = f"""digraph mootmap {{
  rankdir=RL
  node [shape=box, style=rounded, margin="0.15,0.1", fontname=Helvetica, fontsize=11, \
fontcolor="{LIGHT.text}"]
  edge [fontname=Helvetica, fontsize=9]"""


def write(discussions: list[Discussion]) -> bytes:
    body = (line for n, d in enumerate(discussions, 1) for line in _lines(d, f"t{n}"))
    return ("\n  ".join([_HEAD, *body]) + "\n}\n").encode()


def _lines(view: Discussion, prefix: str) -> Iterator[str]:
    nodes = view.shown.nodes
    names = {TOPIC: f'"{prefix}"'} | {i: f'"{prefix}c{view.texts.numbers[i]}"' for i in nodes}
    yield (
        f'{names[TOPIC]} [label={_label(view.shown.topic)}, style="rounded,filled", '
        f'fillcolor="{LIGHT.topic}", fontcolor="{LIGHT.on_topic}"]'
    )
    for i, node in nodes.items():
        standing, relation = view.standings[i], node.link.relation
        label = _label(f"{standing} · {wording.byline(view, i)}", wording.line(view, i))
        yield f'{names[i]} [label={label}, color="{LIGHT.of_standing(standing)}"]'
        colour, style = LIGHT.of_relation(relation), _STYLES.get(relation or Relation.NONE)
        yield (
            f'{names[i]} -> {names[node.link.parent]} [label="{relation or ""}", '
            f'style={style or "dotted"}, color="{colour}", fontcolor="{colour}"]'
        )


def _label(*paragraphs: str) -> str:
    lines = (
        line
        for text in paragraphs
        for line in textwrap.wrap(printable(shorten(text, LONGEST)), LINE, break_on_hyphens=False)
    )
    return '"' + "".join(line.translate(_ESCAPES) + "\\l" for line in lines) + '"'
