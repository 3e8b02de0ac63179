"""Turns short texts into unit vectors whose nearness is nearness of meaning."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import ModelError, naming
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.models.cpu import on_every_core
from mootmap.core.models.onnx_session import open_session

MAX_TOKENS = 96
Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        tokenizer_file, model_file = (EMBEDDER.folder / file for file in EMBEDDER.files)
        self._session = open_session(model_file, threads=1)
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def __call__(self, text: str) -> Vectors:
        """One at a time, since the 8-bit model's scales would otherwise depend on the batch."""
        ids = np.array([self._tokenizer.encode(text[: 20 * MAX_TOKENS]).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector))


def embed(texts: Sequence[str]) -> Iterator[tuple[str, Vectors]]:
    """For a Job. It fetches the model if that is missing."""
    with naming(EMBEDDER.name, ModelError):
        list(EMBEDDER.download())
    embedder = Embedder()
    return zip(texts, on_every_core(embedder, texts), strict=True)


def packed(vector: Vectors) -> bytes:
    return bytes(np.rint(vector * 127 / np.abs(vector).max()).astype(np.int8))


def unpacked(rows: Sequence[bytes]) -> Vectors:
    vectors = np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1).astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
