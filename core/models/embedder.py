"""Turns short texts into unit vectors whose nearness is nearness of meaning."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import ModelError, naming
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.models.onnx_session import open_session

MAX_TOKENS = 96
Vectors = NDArray[np.float32]


def embed(texts: Sequence[str]) -> Iterator[tuple[str, Vectors]]:
    """For a Job. It fetches the model if that is missing."""
    from tokenizers import Tokenizer

    with naming(EMBEDDER.name, ModelError):
        list(EMBEDDER.download())
    tokenizer_file, model_file = (EMBEDDER.folder / file for file in EMBEDDER.files)
    session, tokenizer = open_session(model_file), Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    # One at a time, since the 8-bit model's scales would otherwise depend on the batch.
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        yield text, vector / np.linalg.norm(vector)
