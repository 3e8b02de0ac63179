"""Finds the comments that people have split or merged differently."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from mootmap.core.edits import IMPORTED, Edit, Field, Mode
from mootmap.core.teams.methods import INDEPENDENT


@dataclass(frozen=True)
class Shape:
    cuts: frozenset[tuple[str, int]]
    """A comment, and where a part of it begins."""
    merged: frozenset[frozenset[str]]


@dataclass(frozen=True)
class Dispute:
    nodes: frozenset[str]
    shapes: dict[str, Shape]
    """By person."""


def disputes(edits: Sequence[Edit], apart: Container[str]) -> Iterator[Dispute]:
    """`edits` are a thread's upheld ones. `apart` names those who worked in a packet.

    Someone who linked a comment, and cannot have seen it reshaped, holds that it is whole.
    """
    last = {(e.author, e.change.node, e.change.field): e for e in edits if e.author != IMPORTED}
    if not (reshapings := [e for e in last.values() if _touched(e)]):
        return
    import networkx as nx

    joined: nx.Graph[str] = nx.Graph((e.change.node, str(_touched(e))) for e in reshapings)
    groups = list(nx.connected_components(joined))
    group_of = {node: place for place, nodes in enumerate(groups) for node in nodes}
    own: defaultdict[int, defaultdict[str, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    since: dict[str, int] = {}
    for edit in reshapings:
        own[group_of[edit.change.node]][edit.author].append(edit)
        since[edit.change.node] = min(edit.clock, since.get(edit.change.node, edit.clock))
    for (author, node, field), edit in last.items():
        is_judged = field is Field.LINK and node in since and edit.mode in INDEPENDENT
        if is_judged and (author in apart or edit.mode is Mode.BLIND or edit.clock <= since[node]):
            own[group_of[node]].setdefault(author, [])
    for place, people in own.items():
        shapes = {author: _shape(theirs) for author, theirs in people.items()}
        if len(set(shapes.values())) > 1:
            yield Dispute(frozenset(groups[place]), shapes)


def _touched(edit: Edit) -> str | None:
    """The comment that it cuts, or the node that it merges into."""
    value = edit.change.value
    if edit.change.field is Field.SOURCES and value["sources"]:
        return str(value["sources"][0][0])
    return value["into"] if edit.change.field is Field.MERGE else None


def _shape(edits: list[Edit]) -> Shape:
    import networkx as nx

    sources = (e.change.value["sources"][0] for e in edits if e.change.field is Field.SOURCES)
    merges: nx.Graph[str] = nx.Graph(
        (e.change.node, e.change.value["into"]) for e in edits if e.change.field is Field.MERGE
    )
    return Shape(
        frozenset((comment, start) for comment, start, _ in sources if start),
        frozenset(map(frozenset, nx.connected_components(merges))),
    )
