"""Annotated essays in the first paper's form, as a corpus from another domain to train on.

MajorClaim: The park should stay.
Claim 1 (supports MajorClaim): Trees cool the streets.
Premise 1 (supports Claim 1): Shade keeps paving cold.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mootmap.core.engines import forms
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import brat
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import TOPIC

INSTRUCTION = (
    "Write the essay's major claim, then one line for each claim and premise: what it supports or "
    "attacks, then its words."
)
ROOT = "MajorClaim"


@dataclass(frozen=True)
class Essay:
    text: str
    graph: Graph
    """A node's id is its label, such as "Claim 1", and the topic is the first major claim."""

    def answer(self) -> list[tuple[str, str]]:
        first = f"{ROOT}:", f" {forms.harmless(self.graph.topic)}"
        return [first, *forms.answer(self.graph, _names(self.graph.nodes))]


def read_answer(text: str) -> Graph:
    labels = {label.title() for label in re.findall(r"(?im)^\W*((?:claim|premise) \d+)", text)}
    return Graph.of("", forms.read(text, _names(labels)).nodes.values())


def read_essay(annotations: Path) -> Essay:
    """From brat's .ann file, and the .txt file beside it."""
    with naming(annotations):
        marks, text = (
            annotations.with_suffix(s).read_text("utf-8-sig", "replace") for s in (".ann", ".txt")
        )
        kinds = {i: kind for i, (kind, _) in brat.spans(marks).items()}
        if ROOT not in kinds.values():
            raise MootmapError("it marks no MajorClaim")
        counts: Counter[str] = Counter()
        labels = {}
        for unit, kind in kinds.items():
            counts[kind] += 1
            labels[unit] = TOPIC if kind == ROOT else f"{kind} {counts[kind]}"
        graph = brat.read(marks, annotations.stem)[0].shown
        nodes = (
            Node(labels[i], Link(labels.get(n.link.parent, TOPIC), _side(n)), n.summary)
            for i, n in graph.nodes.items()
            if kinds[i] != ROOT
        )
        return Essay(text, Graph.of(graph.topic, nodes))


def _side(node: Node) -> Relation:
    """The form has no third relation, so a unit with no link supports the major claim."""
    return Relation.ATTACKS if node.link.relation is Relation.ATTACKS else Relation.SUPPORTS


def _names(labels: Iterable[str]) -> dict[str, str]:
    return {TOPIC: ROOT} | {label: label for label in labels}
