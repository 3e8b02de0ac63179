"""Runs the quality scorer and the embedder. It belongs in a child process."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mootmap.core.engines.heads import Floats, logistic
from mootmap.core.engines.pairs import PairTokenizer
from mootmap.core.models import catalog
from mootmap.core.models.cpu import on_every_core
from mootmap.core.models.embedder import Embedder, Vectors, packed
from mootmap.core.models.encoder import Encoder
from mootmap.core.quality.assessment import OFF_TOPIC_RELEVANCE, OFF_TOPIC_WORDS, Assessment
from mootmap.core.text import own_words

PAIR_TOKENS, TOPIC_TOKENS = 77, 20
"""The scorer was trained on no longer pairs."""


class Scorer:
    def __init__(self, adjustment: Sequence[float] = ()) -> None:
        """`adjustment` holds the weights that retraining gave the features."""
        self._encoder = Encoder(catalog.scorer_path(), threads=1)
        self._tokenize = PairTokenizer(catalog.SCORER_BASE.folder, PAIR_TOKENS, TOPIC_TOKENS)
        self._adjustment = np.array(adjustment, np.float32)
        self._embedder = Embedder()
        self._topic_vector = lru_cache(256)(self._embedder)

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array(list(on_every_core(self._embedder, texts)))

    def features(self, text: str, topic: str) -> Floats:
        """The shipped score's logit, a constant, the encoder's last layer, and the meaning."""
        logits, pooled = self._encoder.outputs(self._tokenize(text, topic))
        return np.concatenate(
            [logits[0], [1], pooled[0], 5 * self._embedder(text)], dtype=np.float32
        )

    def score(self, text: str, topic: str) -> float:
        if len(self._adjustment):
            features = self.features(text, topic)
            logit = features[0] + features @ self._adjustment
        else:
            logit = self._encoder.logits(self._tokenize(text, topic))[0]
        return round(float(logistic(logit)), 4)

    def assess(self, topic: str, argument: str, analysis: str) -> Assessment:
        text = own_words(f"{argument} {analysis}")
        vector = self._embedder(text)
        relevance = round(max(0.0, min(1.0, float(vector @ self._topic_vector(topic)))), 4)
        return Assessment(
            self.score(argument, topic),
            self.score(analysis, topic) if analysis else None,
            relevance,
            relevance < OFF_TOPIC_RELEVANCE and len(text.split()) >= OFF_TOPIC_WORDS,
            packed(vector),
        )
