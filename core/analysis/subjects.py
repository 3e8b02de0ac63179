"""Proposes a thread's debates: clusters by subject, with their replies, each under a claim."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mootmap.core import text
from mootmap.core.analysis import claims
from mootmap.core.analysis.clustering import MAX_LINKED
from mootmap.core.analysis.debates import Debate, Split, reply_tree
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph
from mootmap.core.models.embedder import Vectors
from mootmap.core.progress import Progress
from mootmap.core.thread import TOPIC

Embed = Callable[[Sequence[str]], Vectors]

CENTRING = 0.5
"""How much of the thread's mean vector, the subject that all share, is taken from each comment."""
BRANCHES_APART, COMMENTS_APART = 0.7, 0.92
"""Cosine distances at which clusters stay apart. Lone comments are noisier than whole branches."""
DETAILS, DETAIL_STEP = range(-3, 4), 0.06
OVERLAP = 0.6
TANGENT = 12
"""A reply with this many comments below it may have changed the subject."""
FEWEST_COMMENTS, MOST_DEBATES = 3, 20
MOST_TOPS, MOST_REPLIES, BATCH = 1000, 500, 500
"""The model reads no more top-level comments and replies than these, so long threads stay quick."""
RARE = 3
"""A word that was read fewer times than this says little."""
CLAIM_SOURCES, CLAIMS_WEIGHED, SUGGESTIONS = 40, 30, 5
TOP_BONUS = 0.15


def propose(
    source: Discussion,
    embed: Embed,
    detail: int = 0,
    listen: Callable[[Progress], object] = lambda progress: None,
) -> Split:
    """Largest first. A higher `detail` gives more and narrower debates."""
    if detail not in DETAILS:
        raise MootmapError(f"the detail must be from {DETAILS[0]} to {DETAILS[-1]}, not {detail}")
    tree = reply_tree(source)
    vectors = _read(source, tree, embed, listen)
    clusters = with_replies(tree, _cluster(source, tree, vectors, detail)) if vectors else []
    clusters = [c for c in clusters if len(c - source.thread.blank) >= FEWEST_COMMENTS]
    clusters = [c for c in clusters if not c.isdisjoint(vectors)]
    listen(Progress("Choosing claims"))
    candidates = [_candidates(source, tree, members, vectors) for members in clusters]
    embed([clause for found in candidates for clause in found])  # So that the model loads once.
    debates = []
    for members, found in zip(clusters, candidates, strict=True):
        centrality = embed(list(found)) @ _middle(members, vectors)
        scores = dict(zip(found, centrality + list(found.values()), strict=True))
        best = _distinct(sorted(scores, key=lambda clause: -scores[clause]))
        debates.append(Debate(best[0], members, best))
    return Split(source, tree, tuple(debates))


def gist(comment: str) -> str:
    return text.shorten(text.own_words(comment), 600)


def _read(
    source: Discussion, tree: Graph, embed: Embed, listen: Callable[[Progress], object]
) -> dict[str, Vectors]:
    ids = [c.id for c in source.thread.comments if not c.is_blank]
    random.Random(0).shuffle(ids)
    tops = [i for i in ids if tree.nodes[i].link.parent == TOPIC]
    tops.sort(key=lambda i: -tree.branch_sizes[i])
    replies = [i for i in ids if tree.nodes[i].link.parent != TOPIC]
    ids = tops[:MOST_TOPS] + replies[: MOST_REPLIES + max(0, MOST_TOPS - len(tops))]
    vectors: dict[str, Vectors] = {}
    for start in range(0, len(ids), BATCH):
        listen(Progress("Reading comments", start, len(ids)))
        batch = ids[start : start + BATCH]
        gists = [gist(source.thread.by_id[i].text) for i in batch]
        vectors.update(zip(batch, embed(gists), strict=True))
    return vectors


def _estimated(source: Discussion, known: dict[str, Vectors]) -> dict[str, Vectors]:
    """For the comments that the model did not read, from those that it did and that share words."""
    if len(known) + len(source.thread.blank) == len(source.thread.comments):
        return {}
    terms = {c.id: set(text.terms(gist(c.text))) for c in source.thread.comments if not c.is_blank}
    mean = np.mean(list(known.values()), axis=0)
    counts = Counter(term for i in known for term in terms[i])
    meanings: dict[str, Vectors] = {}
    for i, vector in known.items():
        for term in terms[i]:
            meanings[term] = meanings.get(term, 0) + (vector - mean) / (counts[term] + RARE)
    shared = {i: sorted(own & meanings.keys()) for i, own in terms.items() if i not in known}
    return {
        i: _unit(mean + _unit(np.sum([meanings[term] for term in own], axis=0)))
        for i, own in shared.items()
        if own
    }


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))


def _middle(members: frozenset[str], vectors: dict[str, Vectors]) -> Vectors:
    return _unit(np.sum([vector for i, vector in vectors.items() if i in members], axis=0))


def _cluster(
    source: Discussion, tree: Graph, read: dict[str, Vectors], detail: int
) -> list[list[str]]:
    """Clusters the comments that head a branch, each by what its whole branch says."""
    estimated = _estimated(source, read)
    vectors = read | estimated
    own = np.array(list(vectors.values()))
    sums = dict(zip(vectors, _unit(own - CENTRING * own.mean(axis=0)), strict=True))
    for node in reversed(list(tree.descendants())):
        if node.id in sums:
            sums[node.link.parent] = sums.get(node.link.parent, 0) + sums[node.id]
    sizes, tops = tree.branch_sizes, set(tree.children[TOPIC])
    tangent = max(TANGENT, len(tree.nodes) // 100)
    heads = [i for i in tree.nodes if i in sums and (i in tops or sizes[i] >= tangent)]
    heads.sort(key=estimated.__contains__)
    linked = min(MAX_LINKED, sum(i not in estimated for i in heads)) or len(heads[:MAX_LINKED])
    lone = sum(not sizes[i] for i in tops) / len(tree.nodes)
    apart = BRANCHES_APART + lone * (COMMENTS_APART - BRANCHES_APART) - detail * DETAIL_STEP
    clusters = defaultdict(list)
    labels = _labels(_unit(np.array([sums[i] for i in heads])), linked, apart)
    for head, label in zip(heads, labels, strict=True):
        clusters[label].append(head)
    return list(clusters.values())


def _labels(vectors: Vectors, linked: int, apart: float) -> NDArray[np.int_]:
    """Average linkage of the first `linked`. The rest join the nearest cluster, if it is near."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if linked < 2:
        return np.zeros(len(vectors), int)
    sample = vectors[:linked]
    distances = (1 - sample @ sample.T)[np.triu_indices(len(sample), 1)]
    labels: NDArray[np.int_] = fcluster(linkage(distances.clip(0), "average"), apart, "distance")
    if len(sample) == len(vectors):
        return labels
    names = np.unique(labels)
    likeness = vectors[linked:] @ np.array([sample[labels == n].mean(0) for n in names]).T
    alone = -1 - np.arange(len(likeness))
    return np.append(
        labels, np.where(likeness.max(1) >= 1 - apart, names[likeness.argmax(1)], alone)
    )


def with_replies(tree: Graph, clusters: Iterable[list[str]]) -> list[frozenset[str]]:
    """Adds replies, and drops the smaller of two clusters that then overlap. Largest first.

    A comment that is still in two stays with the nearest clustered comment above it.
    """
    grown = [(heads, _branches(tree, heads)) for heads in clusters]
    kept: list[tuple[list[str], set[str]]] = []
    for heads, members in sorted(grown, key=lambda cluster: -len(cluster[1])):
        overlaps = (len(members & other) >= OVERLAP * len(members | other) for _, other in kept)
        if len(kept) < MOST_DEBATES and len(members) >= FEWEST_COMMENTS and not any(overlaps):
            kept.append((heads, members))
    places = {head: place for place, (heads, _) in enumerate(kept) for head in heads}
    for node in tree.descendants():
        if node.link.parent in places:
            places.setdefault(node.id, places[node.link.parent])
    shares = (frozenset(i for i in kept[n][1] if places[i] == n) for n in range(len(kept)))
    return sorted(shares, key=len, reverse=True)


def _branches(tree: Graph, heads: list[str]) -> set[str]:
    members: set[str] = set()
    for head in heads:
        if head not in members:
            members.update([head], (node.id for node in tree.descendants(head)))
    return members


def _candidates(
    source: Discussion, tree: Graph, members: frozenset[str], vectors: dict[str, Vectors]
) -> dict[str, float]:
    """The fittest clauses of the most typical comments; failing any, the opening of the first."""
    middle, comments = _middle(members, vectors), source.thread.by_id
    typical = sorted((i for i in vectors if i in members), key=lambda i: -vectors[i] @ middle)
    found = {
        clause: claims.fitness(clause) + TOP_BONUS * (tree.nodes[i].link.parent not in members)
        for i in typical[:CLAIM_SOURCES]
        for clause in claims.clauses(comments[i].text)
    }
    fittest = sorted(found.items(), key=lambda item: -item[1])[:CLAIMS_WEIGHED]
    return dict(fittest) or {text.shorten(gist(comments[typical[0]].text), 120): 0.0}


def _distinct(clauses: list[str]) -> tuple[str, ...]:
    """Without those that are only a longer or shorter cut of a better one."""
    kept: list[str] = []
    for clause in clauses:
        core = clause[1:-1]
        if not any(core in other or other[1:-1] in clause for other in kept):
            kept.append(clause)
    return tuple(kept[:SUGGESTIONS])
