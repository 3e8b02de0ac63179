"""Groups each side's repeated points. What people have filed by hand stays where they put it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mootmap.core import text
from mootmap.core.analysis.clustering import Embeddings, cluster
from mootmap.core.discussion import SIDES, Discussion, Standing

COPIED_WORDS = 8
"""A sentence this long is not written twice by chance."""


@dataclass(frozen=True)
class Group:
    name: str
    nodes: tuple[str, ...]
    """The most typical first."""
    copies: int
    """How many of them share a sentence word for word with another."""
    is_named: bool


Grouped = dict[Standing, list[Group]]


def groups(view: Discussion, embeddings: Embeddings | None) -> Grouped:
    """Largest first. Without embeddings, only copies are grouped."""
    nodes = view.shown.nodes
    sides = {side: [i for i, s in view.standings.items() if s is side] for side in SIDES}
    copied = {i: sentence for ids in sides.values() for i, sentence in _copied(view, ids).items()}
    lines = {
        i: copied.get(i)
        or nodes[i].summary
        or text.shorten(text.own_words(view.texts.by_id[i].text), 400)
        for ids in sides.values()
        for i in ids
    }
    if embeddings:
        embeddings([view.shown.topic, *lines.values()])  # So that the model loads once.
    result = {}
    for side, ids in sides.items():
        automatic = _clusters([lines[i] for i in ids], view.shown.topic, embeddings)
        named: defaultdict[str, list[str]] = defaultdict(list)
        found = []
        for members in ([ids[place] for place in places] for places in automatic):
            for i in members:
                named[nodes[i].group].append(i)
            if free := named.pop("", None):
                found.append((lines[free[0]], free, False))
        # A point that someone has named takes in the automatic group of that name.
        for name, members, _ in [group for group in found if group[0] in named]:
            named[name] += members
        found = [group for group in found if group[0] not in named]
        found += [(name, members, True) for name, members in named.items()]
        result[side] = [
            Group(name, tuple(members), sum(i in copied for i in members), is_named)
            for name, members, is_named in sorted(found, key=lambda group: -len(group[1]))
        ]
    return result


def _clusters(lines: Sequence[str], topic: str, embeddings: Embeddings | None) -> list[list[int]]:
    """Copies count once, so that a campaign does not draw other points into its cluster."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        places[line].append(place)
    if not embeddings or not lines:
        return list(places.values())
    distinct = list(places.values())
    vectors = embeddings(list(places))
    members: defaultdict[int, list[int]] = defaultdict(list)
    for row, label in enumerate(cluster(vectors, embeddings([topic])[0])):
        members[label].append(row)
    clusters = []
    for rows in members.values():
        middle = sum(len(distinct[row]) * vectors[row] for row in rows)
        typical = (vectors[rows] @ middle).argsort(kind="stable")[::-1]
        clusters.append([place for rank in typical for place in distinct[rows[rank]]])
    return clusters


def _copied(view: Discussion, ids: list[str]) -> dict[str, str]:
    """For each node that shares a long sentence with others, the one that most of them share."""
    spellings: dict[tuple[str, ...], str] = {}
    own: dict[str, dict[tuple[str, ...], None]] = {}
    for i in ids:
        own[i] = {}
        for sentence in text.sentences(text.own_words(view.texts.by_id[i].text[:4000])):
            if len(words := tuple(text.words(sentence))) >= COPIED_WORDS:
                spellings.setdefault(words, sentence)
                own[i][words] = None
    counts = Counter(words for sentences in own.values() for words in sentences)
    best = {i: max(sentences, key=counts.__getitem__) for i, sentences in own.items() if sentences}
    return {i: spellings[words] for i, words in best.items() if counts[words] > 1}
