"""Fits a Head to choose one candidate from each group."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from mootmap.core.engines.heads import Floats, Head


@dataclass(frozen=True)
class Choice:
    features: Floats
    """A row for each candidate."""
    target: Floats
    """The share of the right answer that each candidate holds."""
    weight: float = 1.0


def fit(choices: Sequence[Choice], hidden: int, decay: float, steps: int = 150) -> Head:
    torch.manual_seed(0)
    rows = np.concatenate([choice.features for choice in choices])
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    x = torch.tensor((rows - mean) / spread)
    group = torch.tensor(np.repeat(np.arange(len(choices)), [len(c.features) for c in choices]))
    weight = torch.tensor([choice.weight for choice in choices])
    target = torch.tensor(np.concatenate([choice.target for choice in choices]))
    shapes = [(x.shape[1], 1), (x.shape[1], hidden), (hidden,), (hidden, 1)]
    parameters = [(0.1 * torch.randn(shape)).requires_grad_() for shape in shapes]
    linear, inner, bias, output = parameters
    optimizer = torch.optim.Adam(parameters, lr=0.03)
    for _ in range(steps):
        scores = (x @ linear + torch.tanh(x @ inner + bias) @ output)[:, 0]
        totals = torch.zeros(len(choices)).index_add(0, group, scores.exp()).log()
        loss = (weight[group] * target * (totals[group] - scores)).sum() / weight.sum()
        optimizer.zero_grad()
        torch.autograd.backward(
            loss + decay * sum(p.square().sum() for p in (linear, inner, output))
        )
        optimizer.step()
    # The standardisation is folded into the weights. The linear part's offset cancels in a softmax.
    a, b, c, d = (p.detach().numpy() for p in parameters)
    return Head(a / spread[:, None], b / spread[:, None], c - (mean / spread) @ b, d)


def save(head: Head, path: Path) -> None:
    save_file(
        {name: np.ascontiguousarray(value, np.float32) for name, value in asdict(head).items()},
        path,
    )
