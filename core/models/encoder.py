"""Runs the pair encoder."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import ModelError
from mootmap.core.models.cpu import cores

MAX_TOKENS = 128


def embeddings_path(encoder: Path) -> Path:
    """The word embeddings lie apart, mapped from disk, since a parse reads few of them."""
    return encoder.with_name("embeddings.npy")


class Encoder:
    def __init__(self, path: Path) -> None:
        # onnxruntime reports to its maker unless this is set before it loads (its Privacy.md).
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores()
        options.add_session_config_entry(
            "session.force_spinning_stop", "1"
        )  # llama.cpp needs the cores next
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, providers=["CPUExecutionProvider"]
            )
            self._embeddings = np.load(embeddings_path(path), mmap_mode="r")
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise ModelError(
                f"{path}: damaged; run `mootmap models remove` to fetch it afresh"
            ) from error

    def logits(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        places = np.arange(len(tokens), dtype=np.int64)
        inputs = {
            "embeddings": self._embeddings[list(tokens)].astype(np.float32),
            "offsets": places[:, None] - places[None, :] + MAX_TOKENS,
        }
        return np.asarray(self._session.run(None, inputs)[0][0])
