"""Models that weigh whether a comment supports or attacks a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from mootmap.core.engines.heads import Floats, softmax
from mootmap.core.engines.pairs import PairTokenizer
from mootmap.core.models.encoder import Encoder
from mootmap.core.text import own_words, shorten

if TYPE_CHECKING:
    from mootmap.core.models.llama import Llama


class Judge(Protocol):
    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Floats]:
        """For each (comment, target), the probabilities of pairs.LABELS."""


class EncoderJudge:
    def __init__(self, path: Path) -> None:
        self._encoder = Encoder(path)
        self._tokenize = PairTokenizer(path.parent)
        self._verdict = lru_cache(4096)(self._judge)  # A thread's mood asks some in advance.

    def _judge(self, comment: str, target: str) -> Floats:
        return softmax(self._encoder.logits(self._tokenize(comment, target)))

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Floats]:
        for comment, target in pairs:
            yield self._verdict(comment, target)


class ChatJudge:
    """Prompts the user's own model, where the encoder is absent or cannot read the language."""

    def __init__(self, model: "Llama") -> None:
        self._model = model
        self._chat = model.chat(
            [
                ("system", "Does the reply agree with the statement? Answer Yes or No."),
                (
                    "user",
                    _question(
                        "It would only make the queues longer.", "The bridge should have a toll."
                    ),
                ),
                ("assistant", "No"),
                (
                    "user",
                    _question(
                        "True, and it keeps children reading.", "Libraries are worth their cost."
                    ),
                ),
                ("assistant", "Yes"),
            ]
        )
        self._answers = [model.tokenize(word)[0] for word in ("No", "Yes")]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Floats]:
        prompts = [self._model.tokenize(_question(comment, target)) for comment, target in pairs]
        for logits in self._model.next_logits(self._chat, prompts):
            yield np.append(softmax(logits[self._answers]), 0.0)


def _question(comment: str, target: str) -> str:
    return (
        f"Statement: {shorten(own_words(target), 250)}\nReply: {shorten(own_words(comment), 400)}"
    )
