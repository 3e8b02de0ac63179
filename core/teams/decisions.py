"""What each person decided by themselves, as votes. Bulk work and settlements are none."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mootmap.core.edits import IMPORTED, Edit, Field, Mode, in_force
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph
from mootmap.core.models.embedder import unpacked
from mootmap.core.store.project import Project
from mootmap.core.teams import aggregation
from mootmap.core.teams.instance_based import item_features
from mootmap.core.teams.methods import INDEPENDENT, RATINGS, Kind
from mootmap.core.teams.votes import Votes
from mootmap.core.thread import TOPIC


class Item(NamedTuple):
    thread: str
    node: str
    context: str = ""
    """Votes are comparable only on the same part of a comment, and relations under one parent."""


@dataclass(frozen=True)
class Decisions:
    """A snapshot, which another thread may read."""

    edits: list[Edit]
    graphs: Mapping[str, Graph]
    gold: Mapping[str, Graph]
    meanings: Mapping[tuple[str, str], bytes]
    inattentive: frozenset[str]

    @classmethod
    def of(cls, project: Project) -> "Decisions":
        views = {i: project.view(i) for i in project.threads if project.log.by_thread[i]}
        return cls(
            list(project.log.edits),
            {i: view.shown for i, view in views.items()},
            dict(project.gold),
            {(t, i): a.meaning for t, view in views.items() for i, a in view.assessments.items()},
            frozenset(project.inattentive),
        )

    @cached_property
    def standing(self) -> list[Edit]:
        return [edit for edit in in_force(self.edits) if edit.author != IMPORTED]

    @cached_property
    def _places(self) -> dict[str, dict[str, int]]:
        return {t: {i: n for n, i in enumerate(g.nodes)} for t, g in self.graphs.items()}

    def label(self, kind: Kind, item: Item, parent: str, relation: str) -> str:
        """A parent is named by where it stands, so that labels mean the same in every thread."""
        places = self._places[item.thread]
        if parent in places and item.node in places:
            steps = places[item.node] - places[parent]
            where = f"{steps} back" if steps > 0 else f"{-steps} on"
        else:
            where = "the topic" if parent == TOPIC else f"comment {parent}"
        return {Kind.PARENT: where, Kind.RELATION: relation}.get(kind, f"{relation} {where}")

    def votes(self, kind: Kind, modes: tuple[Mode, ...] = INDEPENDENT) -> Votes:
        return Votes.of(
            (item, e.author, self._label_of(kind, item, e)) for item, e in self._last(kind, modes)
        )

    def _last(self, kind: Kind, modes: tuple[Mode, ...]) -> list[tuple[Item, Edit]]:
        """Each person's last word on each node. One that they changed in bulk is withdrawn."""
        wanted = Field(kind) if kind in RATINGS else Field.LINK
        parts: dict[tuple[str, str, str], str] = {}
        last: dict[tuple[str, str, str], tuple[Item, Edit]] = {}
        for edit in self.standing:
            change, value = edit.change, edit.change.value
            own = edit.author, edit.thread, change.node
            if change.field is Field.SOURCES:
                parts[own] = str(value["sources"])
            elif change.field is wanted and edit.mode is Mode.BULK:
                last.pop(own, None)
            elif change.field is wanted and edit.mode in modes:
                under = f" under {value.get('parent')}" * (kind is Kind.RELATION)
                context = str(value["about"]) if kind in RATINGS else parts.get(own, "") + under
                last[own] = Item(edit.thread, change.node, context), edit
        return [
            v for v in last.values() if kind not in RATINGS or v[1].author not in self.inattentive
        ]

    def _label_of(self, kind: Kind, item: Item, edit: Edit) -> str:
        value = edit.change.value
        if kind in RATINGS:
            return "yes" if value["score"] else "no"
        return self.label(kind, item, value["parent"], value["relation"])

    def rows(self, kind: Kind, method: str) -> Iterator[list[str]]:
        """A table of each item's likeliest label, with parents by their ids."""
        given = {
            (item, self._label_of(kind, item, e)): e for item, e in self._last(kind, INDEPENDENT)
        }
        if not given:
            raise MootmapError(f"Nobody has decided on any {kind} one at a time.")
        yield ["thread", "id", "parent", "label", "probability"]
        for item, chances in self.aggregated(kind, method).items():
            label = max(chances, key=chances.__getitem__)
            value = given[item, label].change.value
            parent, relation = value.get("parent", ""), value.get("relation", label)
            yield [
                item.thread,
                item.node,
                parent,
                parent if kind is Kind.PARENT else relation,
                f"{chances[label]:.4f}",
            ]

    def aggregated(self, kind: Kind, method: str) -> dict[Item, dict[str, float]]:
        """For each item, the chance of each label that someone gave it."""
        votes = self.votes(kind)
        items = [item for item in votes.items if isinstance(item, Item)]
        if not items:
            return {}
        features = gold = None
        if method == "ia":
            rows = [self.meanings.get(item[:2], b"") for item in items]
            vectors = unpacked(rows) if all(rows) else None
            features = item_features([item.thread for item in items], vectors)
            gold = dict(self._gold(kind, items))
        chances = aggregation.aggregate(votes, method, features, gold)
        return {
            item: {votes.labels[k]: float(row[k]) for k in np.flatnonzero(counts)}
            for item, row, counts in zip(items, chances, votes.counts, strict=True)
        }

    def _gold(self, kind: Kind, items: list[Item]) -> Iterator[tuple[Hashable, str]]:
        for item in items if kind not in RATINGS else ():
            node = self.gold[item.thread].nodes.get(item.node) if item.thread in self.gold else None
            if node and item.context in ("", f" under {node.link.parent}"):
                yield item, self.label(kind, item, node.link.parent, str(node.link.relation))
