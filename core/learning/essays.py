"""Annotated essays in the first paper's form, as a corpus from another domain to train on.

MajorClaim: Homework should stay.
Claim 1 (supports MajorClaim): Practice fixes what was taught.
Premise 1 (supports Claim 1): Memory fades.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mootmap.core.engines import forms
from mootmap.core.errors import MootmapError, naming
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import TOPIC

INSTRUCTION = (
    "Write the essay's major claim, then one line for each claim and premise: what it supports or "
    "attacks, then its words."
)
ROOT = "MajorClaim"
_UNIT = re.compile(r"^(T\d+)\t(MajorClaim|Claim|Premise) (\d+)[^\t]*\t(.*)$", re.MULTILINE)
_STANCE = re.compile(r"^A\d+\tStance (T\d+) Against", re.MULTILINE)
_LINK = re.compile(r"^R\d+\t(supports|attacks) Arg1:(T\d+) Arg2:(T\d+)", re.MULTILINE)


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
        units = sorted(_UNIT.findall(marks), key=lambda unit: int(unit[2]))
        majors = [words for _, kind, _, words in units if kind == ROOT]
        if not majors:
            raise MootmapError("it marks no MajorClaim")
        counts: Counter[str] = Counter()
        labels = {}
        for unit, kind, _, _ in units:
            counts[kind] += 1
            labels[unit] = TOPIC if kind == ROOT else f"{kind} {counts[kind]}"
        links = dict.fromkeys(_STANCE.findall(marks), Link(TOPIC, Relation.ATTACKS))
        links |= {
            a: Link(labels.get(b, TOPIC), Relation(kind)) for kind, a, b in _LINK.findall(marks)
        }
        nodes = (
            Node(labels[unit], links.get(unit, Link(TOPIC, Relation.SUPPORTS)), words.strip())
            for unit, kind, _, words in units
            if kind != ROOT
        )
        return Essay(text, Graph.of(majors[0].strip(), nodes))


def _names(labels: Iterable[str]) -> dict[str, str]:
    return {TOPIC: ROOT} | {label: label for label in labels}
