"""The small trained networks that turn features into scores."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file

from mootmap.resources import WEIGHTS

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


@cache
def shipped(name: str) -> Head:
    return Head(**load_file(WEIGHTS / f"{name}.safetensors"))


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max())
    return np.asarray(raised / raised.sum())
