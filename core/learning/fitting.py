"""Fits a Head to choose one candidate from each group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mootmap.core.engines.heads import Floats, Head


@dataclass(frozen=True)
class Choice:
    features: Floats
    """A row for each candidate."""
    target: Floats
    """The share of the right answer that each candidate holds."""
    weight: float = 1.0
    offset: Floats | None = None
    """Scores that the head is to correct rather than replace."""


def fit(choices: Sequence[Choice], hidden: int, decay: float) -> Head:
    from scipy.optimize import minimize

    rows = np.concatenate([choice.features for choice in choices])
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    x, sizes = (rows - mean) / spread, [len(choice.features) for choice in choices]
    starts, target = np.cumsum([0, *sizes[:-1]]), np.concatenate([c.target for c in choices])
    weight = np.repeat([c.weight for c in choices], sizes) / sum(c.weight for c in choices)
    offset = np.concatenate([0 * c.target if c.offset is None else c.offset for c in choices])
    width = x.shape[1]
    ends = np.cumsum([width, width * hidden, hidden, hidden])

    def parts(flat: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        linear, inner, bias, output, _ = np.split(flat.astype(np.float32), ends)
        return linear, inner.reshape(width, hidden), bias, output

    def loss(flat: Floats) -> tuple[float, Floats]:
        linear, inner, bias, output = parts(flat)
        active = np.tanh(x @ inner + bias)
        scores = (offset + x @ linear + active @ output).astype(float)
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        error = (weight * (np.exp(logs) - target)).astype(np.float32)
        back = np.outer(error, output) * (1 - active**2)
        slope = np.concatenate([x.T @ error, (x.T @ back).ravel(), back.sum(0), active.T @ error])
        decayed = flat.copy()
        decayed[ends[1] : ends[2]] = 0
        return -weight @ (target * logs) + decay * decayed @ decayed, slope + 2 * decay * decayed

    first = np.random.default_rng(0).normal(0, 0.1, ends[-1])
    a, b, c, d = parts(
        minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    )
    # The standardisation is folded into the weights. The linear part's offset cancels in a softmax.
    return Head((a / spread)[:, None], b / spread[:, None], c - (mean / spread) @ b, d[:, None])
