"""Scores the grouping of repeated points on ArgKP, beside TF-IDF clusterings.

Two arguments belong together if they match a common key point. The grouping's constants were chosen
on every other topic in alphabetical order, and this scores the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from reporting import Row, finish, parser
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.analysis.grouping import groups
from mootmap.core.discussion import Discussion, Standing
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import TOPIC, Comment, Thread
from mootmap.training.corpora import rows


def pair_f1(labels: Sequence[int], points: Sequence[set[str]]) -> float:
    matched = [(label, own) for label, own in zip(labels, points, strict=True) if own]
    pairs = [(a == b, bool(p & q)) for (a, p), (b, q) in combinations(matched, 2)]
    return 2 * sum(map(all, pairs)) / sum(map(sum, pairs))


def grouped(topic: str, texts: list[str], embeddings: Embeddings) -> list[int]:
    thread = Thread("t", topic, tuple(Comment(str(i), text) for i, text in enumerate(texts)))
    graph = Graph.of(topic, (Node(i, Link(TOPIC, Relation.SUPPORTS)) for i in thread.by_id))
    found = groups(Discussion(thread, graph), embeddings)[Standing.FOR]
    labels = {i: number for number, group in enumerate(found) for i in group.nodes}
    return [labels[i] for i in thread.by_id]


def main() -> None:
    folder = parser(__doc__).parse_args().data / "argkp"
    points, sides, embeddings = defaultdict(set), defaultdict(list), Embeddings()
    for row in rows(folder / "labels.csv"):
        points[row["arg_id"]] |= {row["key_point_id"]} if row["label"] == "1" else set()
    for row in rows(folder / "arguments.csv"):
        sides[row["topic"], row["stance"]].append(row)
    unseen = sorted({topic for topic, _ in sides})[1::2]
    scores, sizes = defaultdict(list), []
    for (topic, _), arguments in sides.items():
        if topic in unseen:
            texts = [row["argument"] for row in arguments]
            ours = grouped(topic, texts, embeddings)
            sizes.append(count := len(set(ours)))
            words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
            average = AgglomerativeClustering(count, metric="cosine", linkage="average")
            for name, labels in {
                "Mootmap": ours,
                "TF-IDF, k-means": KMeans(count, n_init=10, random_state=0).fit_predict(words),
                "TF-IDF, average linkage": average.fit_predict(words.toarray() + 1e-9),
                "Everything in one group": [0] * len(texts),
            }.items():
                scores[name].append(
                    pair_f1(list(labels), [points[row["arg_id"]] for row in arguments])
                )
    means = {name: fmean(values) for name, values in scores.items()}
    finish(
        [
            Row(
                "Groups a side, for all but the last", fmean(sizes), detail=f"{len(unseen)} topics"
            ),
            *(Row(f"Pair F1: {name}", mean) for name, mean in means.items()),
            Row("Over TF-IDF, k-means", means["Mootmap"] / means["TF-IDF, k-means"], 1.3),
            Row(
                "Over TF-IDF, average linkage",
                means["Mootmap"] / means["TF-IDF, average linkage"],
                1.3,
            ),
        ]
    )


if __name__ == "__main__":
    main()
