"""The paper's relevance model: how far a text belongs to each of some topics, by their keywords."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mootmap import resources
from mootmap.core.discussion import Discussion
from mootmap.core.engines.heads import logistic
from mootmap.core.errors import MootmapError, naming
from mootmap.core.models.embedder import Vectors, unpacked

Topics = dict[str, dict[str, float]]
"""Each topic's keywords, with their weights."""
Embed = Callable[[Sequence[str]], Vectors]
SETTING = "topics"
MAX_KEYWORDS = 5000
EVEN_ODDS, SPREAD = 0.25, 0.07
"""A keyword's chance of applying is a logistic curve of its cosine with the text."""
BELONGS = 0.2
"""From this score, a text counts towards a topic."""


def standard() -> str:
    return (resources.FOLDER / "topics.txt").read_text(encoding="utf-8")


def read(text: str) -> Topics:
    """A line for each topic, as in `Sport: football = 0.9, referees = 0.5, doping`."""
    topics: Topics = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        name, _, listed = (" ".join(part.split()) for part in line.partition(":"))
        keywords = [word.strip() for word in re.split(r"[,;](?!\d)", listed) if word.strip()]
        with naming(f"line {number}"):
            if not name or not keywords:
                raise MootmapError("write a topic’s name, a colon, and its keywords")
            topics.setdefault(name, {}).update(map(_weighted, keywords))
    if not 0 < sum(map(len, topics.values())) <= MAX_KEYWORDS:
        raise MootmapError(f"there must be from 1 to {MAX_KEYWORDS:,} keywords")
    return topics


def read_file(path: Path) -> Topics:
    from mootmap.core.formats import sources

    with naming(path), sources.opened(path) as source:
        return read(sources.decoded(sources.whole(source.file), None)[0].lstrip("\ufeff"))


def _weighted(entry: str) -> tuple[str, float]:
    keyword, sign, number = (part.strip() for part in entry.partition("="))
    number = number.replace(",", ".") if sign else "1"
    if not keyword or not re.fullmatch(r"\d*\.?\d+", number) or not 0 < float(number) <= 1:
        raise MootmapError(f"in {entry!r}, the weight must be above 0 and at most 1")
    return keyword, float(number)


class Model:
    def __init__(self, topics: Topics, embed: Embed) -> None:
        keywords = list(dict.fromkeys(word for words in topics.values() for word in words))
        weights = np.array([[words.get(word, 0) for words in topics.values()] for word in keywords])
        self._names, self._keywords = list(topics), embed(keywords)
        self._weights = weights / weights.sum(0)

    def scores(self, vectors: Vectors) -> NDArray[np.floating]:
        """Equation 2: for each text and topic, the weighted mean of the keywords' chances."""
        chances = logistic((vectors @ self._keywords.T - EVEN_ODDS) / SPREAD)
        return np.asarray(chances @ self._weights)

    def profile(self, view: Discussion) -> Mapping[str, list[str]]:
        """The nodes of each topic that has any, largest first. A node may be in several."""
        meanings = {i: a.meaning for i, a in view.assessments.items() if a.meaning}
        if not meanings:
            return {}
        table, ids = self.scores(unpacked(list(meanings.values()))), np.array(list(meanings))
        members = {
            name: ids[column >= BELONGS].tolist()
            for name, column in zip(self._names, table.T, strict=True)
            if column.max() >= BELONGS
        }
        return dict(sorted(members.items(), key=lambda item: -len(item[1])))
