"""Mixes SENSEI threads into comment sections, and scores how well they come apart again.

The constants were chosen on folds 0 and 1. This scores folds 2 to 4, which share no comment with
those. No two threads of a mix share a comment. "Other" counts as one cluster.
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from reporting import Row, finish, parser
from rouge_score.rouge_scorer import RougeScorer
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

import mootmap
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.analysis.debates import Debate
from mootmap.core.analysis.subjects import gist, propose
from mootmap.core.discussion import Discussion
from mootmap.core.engines.passages import sentences_of
from mootmap.core.thread import TOPIC, Thread
from mootmap.training.corpora import sensei_folds

MIXES, LARGE = 60, 10_000


def disjoint(threads: Iterable[Discussion], wanted: int) -> list[Discussion]:
    chosen, seen = [], set()
    for discussion in threads:
        texts = {comment.text for comment in discussion.thread.comments}
        if len(chosen) < wanted and seen.isdisjoint(texts):
            chosen.append(discussion)
            seen |= texts
    return chosen


def mixed(threads: Sequence[Discussion], linked: bool = True) -> Discussion:
    """Shuffled, so that order tells nothing. An id starts with its thread's place."""
    comments = []
    for place, discussion in enumerate(threads):
        for comment in discussion.thread.comments:
            parent = discussion.shown.nodes[comment.id].link.parent
            reply_to = (parent if parent == TOPIC else f"{place}/{parent}") if linked else None
            comments.append(replace(comment, id=f"{place}/{comment.id}", reply_to=reply_to))
    random.Random(0).shuffle(comments)
    return Discussion(Thread("mix", "Comments", tuple(comments)))


def agreement(mix: Discussion, clusters: Iterable[Iterable[str]]) -> float:
    labels = {i: number for number, cluster in enumerate(clusters) for i in cluster}
    ids = list(mix.thread.by_id)
    return adjusted_rand_score([i.split("/")[0] for i in ids], [labels.get(i, -1) for i in ids])


def by_words(mix: Discussion, branches: list[list[str]], wanted: int) -> dict[str, list[list[str]]]:
    """TF-IDF of whole branches, told how many threads were mixed."""
    texts = [" ".join(gist(mix.thread.by_id[i].text) for i in branch) for branch in branches]
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts).toarray()
    methods = {
        "k-means": KMeans(wanted, n_init=10, random_state=0),
        "average linkage": AgglomerativeClustering(wanted, metric="cosine", linkage="average"),
    }
    found = {}
    for name, method in methods.items():
        labels = method.fit_predict(words + 1e-9)
        found[f"TF-IDF, {name}, told the number"] = [
            [i for row in np.flatnonzero(labels == n) for i in branches[row]] for n in range(wanted)
        ]
    return found


def separation(
    title: str,
    mixes: list[list[Discussion]],
    embeddings: Embeddings,
    linked: bool = True,
    target: float | None = None,
) -> list[Row]:
    scores = defaultdict(list)
    for threads in mixes:
        mix = mixed(threads, linked)
        tree = mix.shown
        branches = [[i, *(n.id for n in tree.descendants(i))] for i in tree.children[TOPIC]]
        for name, clusters in {
            "Mootmap": [debate.comments for debate in propose(mix, embeddings).debates],
            **by_words(mix, branches, len(threads)),
            **({"each branch alone": branches} if linked else {}),
        }.items():
            scores[name].append(agreement(mix, clusters))
    return [
        Row(
            f"ARI, {title}: {name}",
            fmean(values),
            target if name == "Mootmap" else None,
            detail=f"{len(values)} mixes",
        )
        for name, values in scores.items()
    ]


def claims_and_flags(threads: list[Discussion], embeddings: Embeddings) -> list[Row]:
    """Each thread alone. SENSEI's annotator found all of them argumentative, and wrote a claim."""
    scorer, ours, first, flags = RougeScorer(["rouge1"], use_stemmer=True), [], [], []
    for discussion in threads:
        topic, mix = discussion.thread.topic, mixed([discussion])
        split = propose(mix, embeddings)
        flags.append(
            replace(split, debates=(Debate("", frozenset(mix.thread.by_id)),)).is_flagged(0)
        )
        if split.debates:
            opening = sentences_of(discussion.thread.comments[0].text)[0]
            ours.append(scorer.score(topic, split.debates[0].claim)["rouge1"].fmeasure)
            first.append(scorer.score(topic, opening)["rouge1"].fmeasure)
    return [
        Row("Claim's ROUGE-1: Mootmap", fmean(ours), detail=f"{len(ours)} threads"),
        Row("Claim's ROUGE-1: the first sentence", fmean(first)),
        Row("Share of real debates flagged", fmean(flags), detail=f"{len(flags)} threads"),
    ]


def seconds(threads: list[Discussion], linked: bool) -> float:
    """Copies of the threads, with each text made different so that none is remembered."""
    copies = -(-LARGE // sum(len(d.thread.comments) for d in threads))
    thread = mixed(threads * copies, linked).thread
    comments = tuple(replace(c, text=f"{n} {c.text}") for n, c in enumerate(thread.comments))
    start = time.perf_counter()
    mootmap.debate_threads(mootmap.find_debates(Discussion(replace(thread, comments=comments))))
    return time.perf_counter() - start


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--speed", action="store_true", help=f"time {LARGE:,} comments too")
    args = arguments.parse_args()
    pool = [d for fold in sensei_folds(args.data)[2:] for d in fold]
    chance, embeddings = random.Random(0), Embeddings()
    mixes = [disjoint(chance.sample(pool, len(pool)), chance.randint(3, 6)) for _ in range(MIXES)]
    # Rows that follow one another mostly come from one article, so their subjects are close.
    neighbours = [disjoint(pool[start:], 4) for start in range(0, len(pool) - 4, 2)]
    rows = [
        *separation("3 to 6 threads", mixes, embeddings, target=0.6),
        *separation("4 neighbours", neighbours, embeddings),
        *separation("no reply links", mixes, embeddings, linked=False),
        *claims_and_flags(pool, embeddings),
    ]
    if args.speed:
        rows += [
            Row(f"Seconds for {LARGE:,} comments, {name}", seconds(pool, linked))
            for name, linked in (("linked", True), ("no reply links", False))
        ]
    finish(rows)


if __name__ == "__main__":
    main()
