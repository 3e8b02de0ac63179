"""The argument summary graph: a link and a summary for each node, always a tree."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from mootmap.core.errors import MootmapError
from mootmap.core.thread import TOPIC, Thread


class Relation(StrEnum):
    SUPPORTS = "supports"
    ATTACKS = "attacks"
    NONE = "none"


class Stance(StrEnum):
    FOR = "for"
    AGAINST = "against"


class Review(StrEnum):
    CONFIRMED = "confirmed"
    CORRECTED = "corrected"
    BULK = "bulk"
    """Decided together with others, so perhaps unread."""


ONE_BY_ONE = (Review.CONFIRMED, Review.CORRECTED)
Span = tuple[int, int]
"""Offsets in code points."""


@dataclass(frozen=True, slots=True)
class Source:
    """A comment, or the part of it between two offsets in code points."""

    comment: str
    start: int = 0
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Link:
    parent: str
    relation: Relation | None
    """None until a model or a person has judged the pair."""


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    link: Link
    summary: str | None = None
    """None until one has been written."""
    quoted: bool = False
    """The summary is the comment's own words."""
    parent_confidence: float | None = None
    relation_confidence: float | None = None
    link_review: Review | None = None
    summary_review: Review | None = None
    conflicts: tuple[str, ...] = ()
    """People's decisions on this node that the graph does not follow, in words."""
    alternatives: tuple[str, ...] = ()
    """The next likeliest parents."""
    sources: tuple[Source, ...] | None = None
    """None for its own comment, whole. An unstated claim has no sources."""
    note: str = ""
    flagged: bool = False
    pinned: bool = False
    """A person chose its text as a quotation for the briefing."""
    group: str = ""
    """The repeated point that a person filed it under."""
    claim: Span | None = None
    """Where in its text a person marked the claim."""
    ratings: tuple[float | None, float | None] = (None, None)
    """The share of people who recommend its argument, and its analysis."""

    @property
    def origins(self) -> tuple[Source, ...]:
        return (Source(self.id),) if self.sources is None else self.sources

    @property
    def extent(self) -> list[list[str | int | None]]:
        """Its origins, as edits record them."""
        return [[source.comment, source.start, source.end] for source in self.origins]

    def as_rated(self, topic: str) -> list[object]:
        return [self.extent, self.claim and list(self.claim), topic]

    @property
    def is_added(self) -> bool:
        """A person made it, so its id is not a comment's."""
        return self.sources is not None and all(s.comment != self.id for s in self.sources)

    @property
    def confidence(self) -> float | None:
        """The model's chance that the whole link is right."""
        if self.relation_confidence is None:
            return None
        parent = 1 if self.parent_confidence is None else self.parent_confidence
        return parent * self.relation_confidence

    @property
    def is_complete(self) -> bool:
        return self.link.relation is not None and self.summary is not None


@dataclass(frozen=True)
class Graph:
    """Immutable, so it can be handed to another thread, and what is derived is cached."""

    topic: str
    nodes: Mapping[str, Node]
    model: str | None = None
    """The model version that predicted it. None for a reference graph."""
    caveats: tuple[str, ...] = ()
    """What must be said beside any score of this graph."""

    @classmethod
    def of(cls, topic: str, nodes: Iterable[Node]) -> "Graph":
        """Build a graph from outside data, refusing anything but a tree."""
        graph = cls(topic, {node.id: node for node in nodes})
        for node in graph.nodes.values():
            if node.link.parent != TOPIC and node.link.parent not in graph.nodes:
                raise MootmapError(f"node {node.id!r} has a missing parent, {node.link.parent!r}")
        for cycle in find_cycles({n.id: n.link.parent for n in graph.nodes.values()}):
            raise MootmapError(f"the parents of node {cycle[0]!r} go round in a cycle")
        return graph

    @classmethod
    def unparsed(cls, thread: Thread) -> "Graph":
        """The thread's own shape, with nothing judged or summarised."""
        nodes = {c.id: Node(c.id, Link(c.reply_to or TOPIC, None)) for c in thread.comments}
        return cls(thread.topic, nodes)

    def with_nodes(self, nodes: Iterable[Node]) -> "Graph":
        return replace(self, nodes={**self.nodes, **{node.id: node for node in nodes}})

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {node_id: [] for node_id in (TOPIC, *self.nodes)}
        for node in self.nodes.values():
            children[node.link.parent].append(node.id)
        return children

    def descendants(self, node_id: str = TOPIC) -> Iterator[Node]:
        """Everything below a node, in reading order: each parent before its children."""
        pending = self.children[node_id][::-1]
        while pending:
            node = self.nodes[pending.pop()]
            yield node
            pending += self.children[node.id][::-1]

    @cached_property
    def branch_sizes(self) -> dict[str, int]:
        """How many nodes stand below each."""
        sizes = dict.fromkeys(self.children, 0)
        for node in reversed(list(self.descendants())):
            sizes[node.link.parent] += 1 + sizes[node.id]
        return sizes

    def ancestors(self, node_id: str) -> Iterator[str]:
        while node_id != TOPIC:
            node_id = self.nodes[node_id].link.parent
            yield node_id

    def can_attach(self, node_id: str, parent: str) -> bool:
        return node_id not in (TOPIC, parent, *self.ancestors(parent))

    @cached_property
    def set_aside(self) -> frozenset[str]:
        """Nodes that are not arguments, with everything below them."""
        aside: set[str] = set()
        for node in self.descendants():
            if node.link.relation is Relation.NONE or node.link.parent in aside:
                aside.add(node.id)
        return frozenset(aside)

    @cached_property
    def stances(self) -> dict[str, Stance]:
        """The parity of the attacks up to the root. Set-aside and unjudged branches have none."""
        stances = {TOPIC: Stance.FOR}
        for node in self.descendants():
            above = stances.get(node.link.parent)
            if above and node.link.relation in (Relation.SUPPORTS, Relation.ATTACKS):
                agrees = node.link.relation is Relation.SUPPORTS
                stances[node.id] = Stance.FOR if agrees == (above is Stance.FOR) else Stance.AGAINST
        del stances[TOPIC]
        return stances

    @cached_property
    def is_complete(self) -> bool:
        return all(node.is_complete for node in self.nodes.values())

    @cached_property
    def is_reshaped(self) -> bool:
        """People have added, split or merged nodes."""
        return any(node.sources is not None for node in self.nodes.values())

    def cleaned(self) -> "Graph":
        if not self.set_aside:
            return self
        return self.limited_to(self.nodes.keys() - self.set_aside)

    def limited_to(self, ids: Container[str]) -> "Graph":
        """Without the other nodes, or anything below them."""
        kept = {TOPIC}
        for node in self.descendants():
            if node.id in ids and node.link.parent in kept:
                kept.add(node.id)
        return replace(self, nodes={i: node for i, node in self.nodes.items() if i in kept})


def find_cycles(parents: Mapping[str, str | None]) -> list[list[str]]:
    """The cycles in a map from child to parent, in linear time."""
    reached_from: dict[str, str] = {}
    cycles = []
    for start in parents:
        path = []
        current: str | None = start
        while current is not None and current in parents and current not in reached_from:
            reached_from[current] = start
            path.append(current)
            current = parents[current]
        if current is not None and reached_from.get(current) == start and path:
            cycles.append(path[path.index(current) :])
    return cycles
