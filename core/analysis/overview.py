"""The first questions about a debate. It never says who is right."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from mootmap.core.discussion import SIDES, Discussion, Standing
from mootmap.core.graph import ONE_BY_ONE, Relation
from mootmap.core.thread import TOPIC

TOP = 5


@dataclass(frozen=True)
class Figure:
    nodes: tuple[str, ...]
    comments: int
    people: int
    """Named authors. Comments without one are not counted here."""
    unreviewed: int
    """Comments whose stance rests on a link that nobody reviewed singly."""


@dataclass(frozen=True)
class Contest:
    node: str
    supports: Figure
    attacks: Figure


class Overview:
    def __init__(self, view: Discussion) -> None:
        self._view, self._graph = view, view.shown
        self._settled = {TOPIC}
        is_reference = not self._graph.model
        for node in self._graph.descendants():
            is_sure = node.link_review in ONE_BY_ONE or (is_reference and node.link.relation)
            is_aside = node.link.relation is Relation.NONE
            if (is_sure or node.id in view.texts.blank) and (
                node.link.parent in self._settled or (is_aside and is_sure)
            ):
                self._settled.add(node.id)

    def figure(self, node_ids: Iterable[str]) -> Figure:
        ids, comments = tuple(node_ids), self._view.thread.by_id
        cited = (
            [(i, s.comment) for i in ids for s in self._graph.nodes[i].origins]
            if self._graph.is_reshaped
            else [(i, i) for i in ids]
        )
        return Figure(
            ids,
            len({comment for _, comment in cited}),
            len({comments[comment].author for _, comment in cited} - {None}),
            len({comment for i, comment in cited if i not in self._settled}),
        )

    def balance(self) -> dict[Standing, Figure]:
        """A comment that was split may stand on both sides."""
        sides = defaultdict(list)
        for node_id, standing in self._view.standings.items():
            sides[standing].append(node_id)
        return {s: self.figure(sides[s]) for s in Standing if sides[s] or s in SIDES}

    def people(self) -> dict[str, Figure]:
        """Each person once: "Only for", "Only against" or "On both sides"."""
        taken: defaultdict[str, dict[str, Standing]] = defaultdict(dict)
        for node_id, standing in self._view.standings.items():
            for source in self._graph.nodes[node_id].origins if standing in SIDES else ():
                if author := self._view.thread.by_id[source.comment].author:
                    taken[author][node_id] = standing
        camps: dict[str, list[str]] = {"Only for": [], "Only against": [], "On both sides": []}
        members: dict[str, dict[str, None]] = {camp: {} for camp in camps}
        for author, nodes in taken.items():
            first, *other = set(nodes.values())
            camp = "On both sides" if other else f"Only {first.lower()}"
            camps[camp].append(author)
            members[camp] |= dict.fromkeys(nodes)
        return {
            camp: replace(self.figure(members[camp]), people=len(authors))
            for camp, authors in camps.items()
            if taken
        }

    def most_discussed(self, side: Standing) -> list[tuple[str, Figure]]:
        """Top-level points, by the size of the discussion under each."""
        graph, standings = self._graph, self._view.standings
        points = [i for i in graph.children[TOPIC] if standings[i] is side]
        points.sort(key=lambda i: -graph.branch_sizes[i])
        return [(i, self.figure([i, *(n.id for n in graph.descendants(i))])) for i in points[:TOP]]

    def contested(self) -> list[Contest]:
        """Attacked points: first those whose replies divide most, then the most attacked."""
        replies = {
            i: (self._replies(i, Relation.SUPPORTS), self._replies(i, Relation.ATTACKS))
            for i in self._arguments()
        }
        attacked = [i for i, (_, attacks) in replies.items() if attacks]
        attacked.sort(key=lambda i: (-min(map(len, replies[i])), -len(replies[i][1])))
        return [Contest(i, *map(self.figure, replies[i])) for i in attacked[:TOP]]

    def unanswered(self) -> Figure:
        """Attacks on a comment that no reply attacks in turn, the best supported first."""
        nodes = self._graph.nodes
        attacks = [
            i
            for i in self._arguments()
            if nodes[i].link.relation is Relation.ATTACKS
            and nodes[i].link.parent != TOPIC
            and not self._replies(i, Relation.ATTACKS)
        ]
        return self.figure(sorted(attacks, key=lambda i: -self._graph.branch_sizes[i]))

    def strongest(self, side: Standing) -> list[tuple[str, str | None]]:
        """By the model's score of quality, each with the strongest reply that attacks it."""
        view = self._view
        scored = (i for i, found in view.assessments.items() if not found.is_off_topic)
        best = view.strongest_first(i for i in scored if view.standings.get(i) is side)[:TOP]
        return [
            (i, next(iter(view.strongest_first(self._replies(i, Relation.ATTACKS))), None))
            for i in best
        ]

    def off_topic(self) -> Figure:
        found = self._view.assessments
        return self.figure(i for i in self._graph.nodes if i in found and found[i].is_off_topic)

    def _arguments(self) -> list[str]:
        return [i for i, standing in self._view.standings.items() if standing in SIDES]

    def _replies(self, node_id: str, relation: Relation) -> list[str]:
        graph, blank = self._graph, self._view.texts.blank
        return [
            i
            for i in graph.children[node_id]
            if graph.nodes[i].link.relation is relation and i not in blank
        ]
