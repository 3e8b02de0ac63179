"""Annotators whose reliability depends on the item (Li et al. 2019), fitted by EM.

A classifier gives each item's label from its features. A network with two hidden layers gives the
chance that an annotator is reliable on it. An unreliable vote is a uniform guess.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np

from mootmap.core.engines.heads import Floats, logistic
from mootmap.core.teams.votes import Votes

HIDDEN, ROUNDS, STEPS = (16, 8), 12, 15
NETWORK_DECAY, CLASSIFIER_DECAY = 1.0, 10.0
MOST_TOPICS, MEANINGS = 64, 8
Slopes = Callable[..., tuple[float, list[Floats]]]


def item_features(topics: Sequence[str], vectors: Floats | None = None) -> Floats:
    """Which of the commonest topics each item has, and the main directions of its meaning."""
    common = [topic for topic, _ in Counter(topics).most_common(MOST_TOPICS)]
    features = np.equal.outer(np.array(topics, object), np.array(common, object)).astype(float)
    if vectors is not None:
        centred = vectors - vectors.mean(0)
        main = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -MEANINGS:]
        features = np.hstack([features, main / (2 * main.std() + 1e-9)])
    return np.asarray(features - features.mean(0))


def instance_based(
    votes: Votes, features: Floats | None, gold: Mapping[Hashable, str]
) -> tuple[Floats, Floats]:
    """Each item's chances, and each vote's reliability as the network predicts it."""
    from scipy.special import softmax

    x = np.ones((len(votes.items), 1))
    x = x if features is None else np.hstack([x, features])
    labels = len(votes.labels)
    known = np.array([[gold.get(i) == label for label in votes.labels] for i in votes.items])
    is_gold = np.asarray(known.any(1))
    network = _Network(votes, x)
    classifier: Floats = np.zeros((x.shape[1], labels))
    # Pre-training takes the truth from the gold items, or without any from the majority.
    chances = np.where(is_gold[:, None], known, votes.counts / votes.counts.sum(1, keepdims=True))
    counted: Floats = (
        is_gold[votes.item].astype(float) if is_gold.any() else np.ones(len(votes.item))
    )
    reliable = chances[votes.item, votes.label]
    for _ in range(ROUNDS):
        trust = network.fit(reliable, counted)
        classifier = _fit_classifier(classifier, x, chances)
        odds = trust * labels / (1 - trust)
        chances = softmax(x @ classifier + votes.tally(np.log1p(odds)), 1)
        chances[is_gold] = known[is_gold]
        reliable = chances[votes.item, votes.label] * odds / (1 + odds)
        counted = np.ones(len(reliable))
    return chances, trust


def _fit_classifier(start: Floats, x: Floats, chances: Floats) -> Floats:
    from scipy.special import log_softmax

    def slopes(weights: Floats) -> tuple[float, list[Floats]]:
        logs = log_softmax(x @ weights, 1)
        return -(chances * logs).sum(), [x.T @ (np.exp(logs) - chances)]

    return _descend(slopes, [start], CLASSIFIER_DECAY)[0]


class _Network:
    def __init__(self, votes: Votes, x: Floats) -> None:
        from scipy import sparse

        who = sparse.eye_array(len(votes.annotators), format="csr")[votes.annotator]
        self._inputs = sparse.hstack([sparse.csr_array(x)[votes.item], who], "csr")
        random, width = np.random.default_rng(0), self._inputs.shape[1]
        shapes = (width, HIDDEN[0]), HIDDEN, HIDDEN[1], HIDDEN[1]
        # The last are direct weights, which hold each annotator's reliability on any item.
        self._weights = [*(random.normal(0, 0.4, shape) for shape in shapes), np.zeros(width)]

    def _layers(self, *weights: Floats) -> tuple[Floats, Floats, Floats]:
        first, second, bias, output, direct = weights
        lower = np.tanh(self._inputs @ first)
        upper = np.tanh(lower @ second + bias)
        return lower, upper, upper @ output + self._inputs @ direct

    def fit(self, reliable: Floats, counted: Floats) -> Floats:
        """Returns what it then predicts for each vote."""

        def slopes(*weights: Floats) -> tuple[float, list[Floats]]:
            lower, upper, logits = self._layers(*weights)
            error = counted * (logistic(logits) - reliable)
            above = np.outer(error, weights[3]) * (1 - upper**2)
            below = above @ weights[1].T * (1 - lower**2)
            loss = counted @ (np.logaddexp(0, logits) - reliable * logits)
            back = self._inputs.T
            return float(loss), [
                back @ below,
                lower.T @ above,
                above.sum(0),
                upper.T @ error,
                back @ error,
            ]

        self._weights = _descend(slopes, self._weights, NETWORK_DECAY)
        return np.asarray(logistic(self._layers(*self._weights)[2]).clip(1e-4, 1 - 1e-4))


def _descend(slopes: Slopes, start: list[Floats], decay: float) -> list[Floats]:
    from scipy.optimize import minimize

    ends = np.cumsum([weights.size for weights in start])

    def parts(flat: Floats) -> list[Floats]:
        return [p.reshape(w.shape) for p, w in zip(np.split(flat, ends[:-1]), start, strict=True)]

    def loss(flat: Floats) -> tuple[float, Floats]:
        value, each = slopes(*parts(flat))
        return value + decay * float(flat @ flat) / 2, np.concatenate(each, None) + decay * flat

    found = minimize(
        loss, np.concatenate(start, None), jac=True, method="L-BFGS-B", options={"maxiter": STEPS}
    )
    return parts(found.x)
