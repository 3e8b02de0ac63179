"""Holds a model's answer to a valid tree: token by token here, or by a grammar on a server."""

import json
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mootmap.core.engines import forms
from mootmap.core.engines.heads import Floats, softmax
from mootmap.core.graph import Link, Relation
from mootmap.core.thread import TOPIC

SUMMARY_TOKENS = 48
LINE_TOKENS = SUMMARY_TOKENS + 16
_RELATIONS = (Relation.SUPPORTS, Relation.ATTACKS)
Headings = list[list[str]]
"""For each line of the answer, the ways in which it may begin."""


def headings(names: Mapping[str, str], given: Mapping[str, str]) -> Headings:
    """A comment's parent is the given one, or else the topic or any comment before it."""
    ids = list(names)
    return [
        [
            forms.heading(i, Link(parent, relation), names)
            for parent in ([given[i]] if i in given else ids[:place])
            for relation in _RELATIONS
        ]
        for place, i in enumerate(ids)
        if i != TOPIC
    ]


def grammar(lines: Headings) -> str:
    """In GBNF, which llama-server takes."""
    rules = (f"({' | '.join(map(json.dumps, options))}) summary" for options in lines)
    return "root ::= " + ' "\\n\\n" '.join(rules) + '\nsummary ::= " " [^\\n]{1,220}\n'


@dataclass(frozen=True)
class Vocabulary:
    tokenize: Callable[[str], list[int]]
    text: Callable[[Sequence[int]], str]
    ends_reply: Callable[[int], bool]


class Guide:
    """Pass `choose` the logits of each step; it gives the next tokens, or none at the end."""

    def __init__(self, lines: Headings, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.lines: list[str] = []
        self.confidences: list[float] = []
        """Of each line's heading, among those allowed."""
        self._steps = self._write(lines)
        next(self._steps)

    def choose(self, logits: Floats) -> list[int]:
        try:
            return self._steps.send(logits)
        except StopIteration:
            return []

    def _write(self, lines: Headings) -> Generator[list[int], Floats, None]:
        words = self._vocabulary
        logits = yield []
        for place, options in enumerate(lines):
            gap = "\n\n" * bool(place)
            paths, taken, fed, sure = [words.tokenize(gap + o) for o in options], 0, 0, 1.0
            while taken < len(paths[0]):
                if len(forks := sorted({path[taken] for path in paths})) > 1:
                    if fed < taken:  # What is forced is read in one step.
                        logits, fed = (yield paths[0][fed:taken]), taken
                    chances = softmax(logits[forks])
                    sure *= float(chances.max())
                    paths = [path for path in paths if path[taken] == forks[chances.argmax()]]
                taken += 1
            logits = yield paths[0][fed:]
            summary: list[int] = []
            while len(summary) < SUMMARY_TOKENS:
                token = int(np.argmax(logits))
                if words.ends_reply(token) or "\n" in words.text([token]):
                    break
                summary.append(token)
                logits = yield [token]
            self.lines.append(words.text([*paths[0], *summary]).strip())
            self.confidences.append(sure)
