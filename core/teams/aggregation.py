"""Turns several people's labels into a probability of each label for each item."""

from collections.abc import Hashable, Mapping

import numpy as np

from mootmap.core.engines.heads import Floats
from mootmap.core.errors import MootmapError
from mootmap.core.teams.agreement import Agreement
from mootmap.core.teams.instance_based import instance_based
from mootmap.core.teams.methods import DEFAULT, METHODS
from mootmap.core.teams.votes import Votes

LEAST_WEIGHT = 0.01
RESTARTS, ROUNDS, COMPETENCE_PRIOR, STRATEGY_PRIOR = 10, 50, 0.5, 10
"""As in MACE's own program."""


def aggregate(
    votes: Votes,
    method: str = DEFAULT,
    features: Floats | None = None,
    gold: Mapping[Hashable, str] | None = None,
) -> Floats:
    """A row for each item. Only the instance-based method uses the features and the gold."""
    if method not in METHODS:
        raise MootmapError(f"the method must be one of {', '.join(METHODS)}")
    if len(votes.labels) < 2:
        return _shares(votes.counts)
    if method == "majority":  # A tie goes to the more reliable people.
        return _shares(votes.counts + 1e-6 * _weighted_average(votes))
    if method == "ia":
        return instance_based(votes, features, gold or {})[0]
    return mace(votes)[0] if method == "mace" else _weighted_average(votes)


def verdicts(votes: Votes, chances: Floats) -> dict[Hashable, tuple[str, float]]:
    """Each item's likeliest label."""
    return {
        item: (votes.labels[int(row.argmax())], round(float(row.max()), 4))
        for item, row in zip(votes.items, chances, strict=True)
    }


def _shares(tally: Floats) -> Floats:
    return np.asarray(tally / tally.sum(1, keepdims=True))


def _weighted_average(votes: Votes) -> Floats:
    """By reliability. Someone who has none yet weighs as much as the average."""
    agreement = Agreement(votes)
    average = 1 if agreement.task_average is None else agreement.task_average
    weights = np.array([agreement.reliabilities.get(name, average) for name in votes.annotators])
    return _shares(votes.tally(weights.clip(LEAST_WEIGHT)[votes.annotator]))


def mace(votes: Votes) -> tuple[Floats, Floats]:
    """Hovy et al. 2013, by variational Bayes: the chances, and each annotator's competence.

    Each vote either copies the true label, or is a guess by the annotator's own habit.
    """
    random = np.random.default_rng(0)
    runs = (_mace_run(votes, random) for _ in range(RESTARTS))
    return max(runs, key=lambda run: run[0])[1:]


def _mace_run(votes: Votes, random: np.random.Generator) -> tuple[float, Floats, Floats]:
    from scipy.special import logsumexp

    people, labels, who = len(votes.annotators), len(votes.labels), votes.annotator
    cells = who * labels + votes.label
    knows = _shares(1 + 0.5 * random.random((people, 2)))
    habits = _shares(1 + 0.5 * random.random((people, labels)))
    for _ in range(ROUNDS):
        guessed, copied = knows[who, 0] * habits.ravel()[cells], knows[who, 1]
        logs = votes.tally(np.log1p(copied / guessed))
        evidence = logsumexp(logs, 1, keepdims=True)
        chances = np.exp(logs - evidence)
        honest = chances[votes.item, votes.label] * copied / (copied + guessed)
        kinds = [np.bincount(who, weights, people) for weights in (1 - honest, honest)]
        guesses = np.bincount(cells, 1 - honest, people * labels).reshape(people, labels)
        knows = _expected(np.column_stack(kinds).astype(float) + COMPETENCE_PRIOR)
        habits = _expected(guesses.astype(float) + STRATEGY_PRIOR)
    return float(evidence.sum() + np.log(guessed).sum()), chances, knows[:, 1]


def _expected(counts: Floats) -> Floats:
    from scipy.special import digamma

    return np.asarray(np.exp(digamma(counts) - digamma(counts.sum(1, keepdims=True))))
