"""Takes a person through the links that nobody has reviewed, one decision at a time."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice

from mootmap.core import corrections
from mootmap.core.discussion import Discussion
from mootmap.core.edits import Action
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Node, Relation
from mootmap.core.store.project import Project
from mootmap.core.thread import TOPIC

OFFERS = 9
"""Parents on the keys 1 to 9. The topic is always on 0."""
Place = tuple[str, str]
"""A thread's id and a node's."""


class Order(StrEnum):
    DOUBT = "Doubt × reach"
    READING = "Reading order"


def waiting(view: Discussion) -> list[Node]:
    blank = view.texts.blank
    return [n for n in view.shown.nodes.values() if not n.link_review and n.id not in blank]


def urgency(graph: Graph, node: Node) -> tuple[bool, float]:
    """A wrong link misplaces all below it. First come set-aside comments that hide replies."""
    below, is_aside = graph.branch_sizes[node.id], node.link.relation is Relation.NONE
    doubt = 1 if is_aside else 1 - (node.confidence or 0)
    return is_aside and below > 0, doubt * (1 + below)


def other_parents(view: Discussion, node_id: str) -> Iterator[str]:
    """Every possible parent: the model's guesses, then the earlier comments, newest first."""
    graph, ids = view.shown, list(view.shown.nodes)
    place, comment = ids.index(node_id), view.texts.by_id[node_id]
    seen = {node_id, *(node.id for node in graph.descendants(node_id))}
    guesses = (comment.reply_to, *graph.nodes[node_id].alternatives)
    for other in chain(guesses, reversed(ids[:place]), ids[place:]):
        if other and other in graph.nodes and other not in seen:
            seen.add(other)
            yield other


def find_parents(view: Discussion, node_id: str, query: str) -> list[str]:
    """By number, or by words. Whether a branch is folded away makes no difference."""
    number, hits = query.strip().lstrip("#"), set(view.search(query))
    others = list(other_parents(view, node_id))
    numbered = [i for i in others if view.texts.numbers[i] == number]
    topic = [TOPIC] * (query.strip().casefold() in TOPIC)
    return list(dict.fromkeys([*numbered, *(i for i in others if i in hits), *topic]))


class Reviewer:
    """`parent` is the one on show, so a decision is always about a pair that was seen."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.order = Order.DOUBT
        self.only_thread: str | None = None
        self.place: Place | None = None
        self.parent = TOPIC
        self.offers: list[str] = []
        self._skipped: dict[Place, int] = {}

    @property
    def view(self) -> Discussion:
        assert self.place
        return self._project.view(self.place[0])

    @property
    def node(self) -> Node:
        assert self.place
        return self.view.shown.nodes[self.place[1]]

    def left(self) -> dict[str, list[Node]]:
        threads = [self.only_thread] if self.only_thread else self._project.threads
        return {i: nodes for i in threads if (nodes := waiting(self._project.view(i)))}

    def advance(self) -> None:
        """Skipped links come round again after the rest."""

        def rank(place: Place) -> tuple[object, ...]:
            turn, graph = -self._skipped.get(place, 0), self._project.graph(place[0])
            if self.order is Order.READING:
                return (turn,)
            return turn, urgency(graph, graph.nodes[place[1]])

        places = [(i, node.id) for i, nodes in self.left().items() for node in nodes]
        self.go_to(max(places, key=rank, default=None))

    def go_to(self, place: Place | None) -> None:
        self.place, self.offers = place, []
        if place:
            link = self.node.link
            self.parent = link.parent
            others = (i for i in other_parents(self.view, place[1]) if i != link.parent)
            self.offers = [TOPIC, *islice(others, OFFERS)]

    def skip(self) -> None:
        if self.place:
            self._skipped[self.place] = max(self._skipped.values(), default=0) + 1
        self.advance()

    def decision(self, relation: Relation | None = None) -> Action:
        """With no relation, it confirms the proposed one."""
        if not (relation := relation or self.proposed):
            raise MootmapError("Choose supports, attacks or not an argument.")
        return corrections.attach(self.view.shown, self.node.id, self.parent, relation)

    @property
    def proposed(self) -> Relation | None:
        """A relation says nothing about another parent."""
        return self.node.link.relation if self.parent == self.node.link.parent else None
