"""The small trained networks that turn features into scores."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import save

Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Head:
    """A linear map plus one tanh layer, which may be empty."""

    linear: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def __call__(self, features: ArrayLike) -> Floats:
        x = np.asarray(features, np.float32)
        return np.asarray(
            x @ self.linear + np.tanh(x @ self.hidden + self.hidden_bias) @ self.output
        )

    def corrected(self, by: "Head") -> "Head":
        return replace(self, linear=self.linear + by.linear)

    def save(self, path: Path) -> None:
        arrays = {k: np.ascontiguousarray(v, np.float32) for k, v in asdict(self).items()}
        path.write_bytes(save(arrays))


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max())
    return np.asarray(raised / raised.sum())


def logistic(logits: ArrayLike) -> Floats:
    return np.asarray((1 + np.tanh(np.asarray(logits) / 2)) / 2)
