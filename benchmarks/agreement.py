"""Aggregation of votes: against the truth, the experts, and other annotators."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from reporting import Row, finish, parser
from scipy.stats import pearsonr, spearmanr

from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.teams.aggregation import aggregate, mace, verdicts
from mootmap.core.teams.instance_based import instance_based, item_features
from mootmap.core.teams.methods import METHODS
from mootmap.core.teams.votes import Votes

HALVINGS = 3


def rows(path: Path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def accuracy(found, truth):
    return np.mean([found[item][0] == label for item, label in truth.items()])


def rte(folder):
    import pandas
    from crowdkit.aggregation import MACE

    table = rows(folder / "rte_votes.csv")
    truth = {r["item"]: r["label"] for r in rows(folder / "rte_truth.csv")}
    votes = Votes.of((r["item"], r["annotator"], r["label"]) for r in table)
    found = {method: verdicts(votes, aggregate(votes, method)) for method in METHODS}
    for method, labels in found.items():
        yield Row(
            f"rte, right: {method}", accuracy(labels, truth), 0.925 if method == "mace" else None
        )
    frame = pandas.DataFrame(table).rename(columns={"item": "task", "annotator": "worker"})
    other = MACE().fit(frame)
    theirs = other.labels_.to_dict()
    yield Row("rte, right: crowd-kit's MACE", np.mean([theirs[i] == truth[i] for i in truth]))
    yield Row("rte, same label as crowd-kit", accuracy(found["mace"], theirs), 0.98)
    skill = dict(zip(frame.worker.unique(), other.spamming_[:, 1], strict=True))
    same = pearsonr(mace(votes)[1], [skill[name] for name in votes.annotators])[0]
    yield Row("rte, competence against crowd-kit's (r)", same)


def planted(seed=100, items=900, people=8, topics=4, labels=3, each=3):
    """Each person is right 95% of the time in half of the topics, and guesses in the rest."""
    random = np.random.default_rng(seed)
    skill = np.array([random.permutation([0.95, 0.05] * (topics // 2)) for _ in range(people)])
    topic, truth = random.integers(topics, size=items), random.integers(labels, size=items)
    votes = Votes.of(
        (
            i,
            str(a),
            str(truth[i] if random.random() < skill[a, topic[i]] else random.integers(labels)),
        )
        for i in range(items)
        for a in random.choice(people, each, replace=False)
    )
    features, right = item_features(list(map(str, topic))), dict(enumerate(map(str, truth)))
    for method in METHODS:
        found = verdicts(votes, aggregate(votes, method, features))
        yield Row(f"planted, right: {method}", accuracy(found, right))
    trust = instance_based(votes, features, {})[1]
    recovered = pearsonr(trust, skill[votes.annotator, topic[votes.item]])[0]
    yield Row("planted reliability, recovered (r)", recovered, 0.8)


def dagstuhl(folder):
    """An item is an argument on one of 11 dimensions, and its score the expected label, 1 to 3."""
    experts = rows(folder / "dagstuhl_experts.csv")
    texts = {r["#id"]: r["argument"] for r in experts}
    novices = [
        ((r["argument_id"], r["dimension"]), r["annotator"], r["rating"])
        for r in rows(folder / "dagstuhl_novices.csv")
        if r["rating"].isdigit() and r["argument_id"] in texts
    ]
    ratings = defaultdict(list)
    for dimension in {item[1] for item, _, _ in novices}:
        heading = dimension.replace("local-sufficiency", "sufficiency").replace("-", " ")
        for r in (r for r in experts if r[heading][:1].isdigit()):
            ratings[r["#id"], dimension].append(int(r[heading][0]))
    expert = {item: np.mean(given) for item, given in ratings.items()}
    embed, names = Embeddings(), sorted({name for _, name, _ in novices})

    def scores(method, people):
        votes = Votes.of(vote for vote in novices if vote[1] in people)
        ids, dimensions = zip(*votes.items, strict=True)
        chances = aggregate(
            votes, method, item_features(dimensions, embed([texts[i] for i in ids]))
        )
        return dict(zip(votes.items, chances @ np.array(votes.labels, float), strict=True))

    def rho(first, second):
        shared = sorted(first.keys() & second.keys())
        return spearmanr([first[i] for i in shared], [second[i] for i in shared])[0]

    orders = [list(np.random.default_rng(seed).permutation(names)) for seed in range(HALVINGS)]
    for method in METHODS:
        found = scores(method, names)
        yield Row(
            f"Dagstuhl, against the experts (rho): {method}",
            rho(found, expert),
            detail=f"{len(found)} items",
        )
        halves = [rho(scores(method, order[::2]), scores(method, order[1::2])) for order in orders]
        yield Row(f"Dagstuhl, between halves (rho): {method}", np.mean(halves))


if __name__ == "__main__":
    folder = parser(__doc__).parse_args().data / "votes"
    finish([*rte(folder), *planted(), *dagstuhl(folder)])
