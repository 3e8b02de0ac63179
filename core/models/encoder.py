"""Runs a DeBERTa encoder: the judge of relations, or the scorer of quality."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import ModelError
from mootmap.core.models.onnx_session import DAMAGED, open_session

MAX_TOKENS = 128


def embeddings_path(encoder: Path) -> Path:
    """The word embeddings lie apart, mapped from disk, since a parse reads few of them."""
    return encoder.with_name("embeddings.npy")


class Encoder:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        self._session = open_session(path, threads)
        try:
            self._embeddings = np.load(embeddings_path(path), mmap_mode="r")
        except (OSError, ValueError, EOFError) as error:
            raise ModelError(f"{embeddings_path(path)}: {DAMAGED}") from error

    def logits(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        return np.asarray(self.outputs(tokens)[0][0])

    def outputs(self, tokens: Sequence[int]) -> list[NDArray[np.float32]]:
        """The logits, and the layer before them."""
        places = np.arange(len(tokens), dtype=np.int64)
        inputs = {
            "embeddings": self._embeddings[list(tokens)].astype(np.float32),
            "offsets": places[:, None] - places[None, :] + MAX_TOKENS,
        }
        return list(self._session.run(None, inputs))
