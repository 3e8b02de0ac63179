"""Cuts trees that are too large for one picture into parts, and arranges the parts on sheets."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf

from mootmap.app import wording
from mootmap.app.tree.layout import CARD_WIDTH, COLUMN, ROW, Layout
from mootmap.core.discussion import Discussion
from mootmap.core.exports.outline import Section, sections
from mootmap.core.graph import Graph, Link
from mootmap.core.thread import TOPIC

DEPTH, ROWS = 5, 12
"""The most that a part holds."""
CAPTION, GAP, POINTER = 34, 32, 120
"""The room above a part, between parts, and for a pointer beside a card."""
MIN_WIDTH = COLUMN + CARD_WIDTH
PAGE = DEPTH * COLUMN + CARD_WIDTH + POINTER, CAPTION + ROWS * ROW


@dataclass(frozen=True)
class Part:
    view: Discussion
    layout: Layout
    caption: str
    pointers: dict[str, str] = field(default_factory=dict)
    """For the cards whose replies are not drawn beside them: where those are."""

    @property
    def width(self) -> float:
        return max(MIN_WIDTH, self.layout.bounds[2] + POINTER * bool(self.pointers))

    @property
    def height(self) -> float:
        return CAPTION + self.layout.bounds[3]


@dataclass
class Sheet:
    parts: list[tuple[float, float, Part]] = field(default_factory=list)
    """Each with its top left corner."""
    width: float = 0
    height: float = 0


def parts_of(view: Discussion, graph: Graph, width: float, height: float) -> list[Part]:
    """One part if the tree is within that size. `graph` is the view's, or the top of it."""
    hidden = {
        i: f"{view.shown.branch_sizes[i]:,} not drawn"
        for i in graph.nodes
        if view.shown.children[i] and not graph.children[i]
    }
    caption = f"{wording.tally(view)} · {wording.provenance(view.shown)}"
    whole = Part(view, Layout(graph), caption, hidden)
    if whole.width <= width and whole.height <= height:
        return [whole]
    pieces = [piece for s in sections(graph.children, DEPTH) for piece in _pieces(s)]
    starts = {root: place for place, (root, _) in reversed(list(enumerate(pieces, 1)))}
    homes = {i: place for place, (_, ids) in enumerate(pieces, 1) for i in ids}
    parts = []
    for place, (root, ids) in enumerate(pieces, 1):
        origin = f" in part {homes[root]}" if root != TOPIC else ""
        about = f"replies to {wording.number(view, root)}{origin}"
        about = caption if place == 1 else about + ", continued" * (starts[root] < place)
        pointers = {i: hidden[i] for i in ids if i in hidden}
        pointers |= {i: f"→ part {starts[i]}" for i in ids if i in starts}
        title = f"Part {place} of {len(pieces):,} · {about}"
        parts.append(Part(view, _layout(graph, root, ids), title, pointers))
    return parts


def _pieces(section: Section) -> Iterator[tuple[str, list[str]]]:
    """At most ROWS rows each. A piece repeats the cards that lead to its first new one."""
    ids: list[str] = []
    path: list[str] = []
    rows = 1
    for node_id, depth in section.rows:
        rows += depth <= len(path)
        del path[depth - 1 :]
        if rows > ROWS:
            yield section.root, ids
            ids, rows = path.copy(), 1
        path.append(node_id)
        ids.append(node_id)
    yield section.root, ids


def _layout(graph: Graph, root: str, ids: list[str]) -> Layout:
    nodes = {i: graph.nodes[i] for i in ids}
    if root != TOPIC:
        nodes[root] = replace(graph.nodes[root], link=Link(TOPIC, None))
    return Layout(Graph(graph.topic, nodes), root=root)


def arrange(parts: list[Part], width: float, height: float) -> list[Sheet]:
    """In columns, as in a newspaper."""
    sheets, x, y = [Sheet()], 0.0, 0.0
    for part in parts:
        if y and y + part.height > height:
            x, y = sheets[-1].width + GAP, 0
        if x and x + part.width > width:
            sheets.append(Sheet())
            x = y = 0
        sheet = sheets[-1]
        sheet.parts.append((x, y, part))
        sheet.width = max(sheet.width, x + part.width)
        sheet.height = max(sheet.height, y + part.height)
        y += part.height + GAP
    return sheets


def on_one_sheet(parts: list[Part]) -> Sheet:
    """One below another while they are few, and then roughly square."""
    area = sum((part.width + GAP) * (part.height + GAP) for part in parts)
    return arrange(parts, inf, max(3 * PAGE[1], area**0.5))[0]
