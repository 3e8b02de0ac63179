"""Writes a one-line summary of each comment, and quotes the comment wherever that is in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mootmap.core import text
from mootmap.core.engines.condensing import MAX_WORDS, Condenser
from mootmap.core.engines.faithfulness import keeps_to_source
from mootmap.core.engines.heads import Floats
from mootmap.core.engines.judges import Judge
from mootmap.core.engines.pairs import LABELS
from mootmap.core.engines.passages import Passage, find_passage
from mootmap.core.graph import Relation
from mootmap.core.models.versions import SHIPPED

if TYPE_CHECKING:
    from mootmap.core.models.llama import Llama

MAX_CHARACTERS = 200
"""The limit that holds for scripts without spaces."""
PASSAGE_TOKENS, SUMMARY_TOKENS = 96, 40
MIN_SUPPORT = 0.4
"""Low, since the encoder takes a combative passage for an attack even on its own summary."""
INVENTION_PENALTY = 4.0
"""Taken from the logit of each token that is neither in the passage nor a function word."""

ADAPTER_MESSAGES = [("system", "State the point.")]
PLAIN_MESSAGES = [
    (
        "system",
        "State the commenter's point in one short sentence, in their language. Add nothing.",
    ),
    (
        "user",
        "I have taken the 41 for ten years and it is late most days. Nobody will give up a car "
        "for that.",
    ),
    ("assistant", "The bus is too often late for people to give up their cars."),
    (
        "user",
        "Closing the library saves almost nothing, whatever the council says. The building "
        "must be heated anyway.",
    ),
    ("assistant", "Closing the library would save almost nothing."),
]


@dataclass(frozen=True)
class Summary:
    text: str
    quoted: bool


def fits(line: str) -> bool:
    return len(line.split()) <= MAX_WORDS and len(line) <= MAX_CHARACTERS


def quotation(comment: str, topic: str) -> Summary:
    """A short comment whole, else its key sentence."""
    line = text.one_line(text.own_words(comment))
    if not fits(line):
        line = find_passage(comment, topic, SHIPPED.head("sentences")).key_sentence
    if not fits(line):
        mark = "?" * line.endswith("?")  # Without it, a question would read as a claim.
        line = text.shorten(" ".join(line.split()[:MAX_WORDS]) + "…", MAX_CHARACTERS - 1) + mark
    return Summary(line, quoted=True)


def needs_model(comment: str) -> bool:
    return not fits(text.one_line(text.own_words(comment)))


class Summariser:
    """The tuned default model is held to the comment's words; any other writes more freely."""

    def __init__(self, model: "Llama", checker: Judge | None, adapter: Path) -> None:
        self._model, self._checker = model, checker
        is_tuned = model.use_adapter(adapter)
        self._chat = model.chat(ADAPTER_MESSAGES if is_tuned else PLAIN_MESSAGES)
        self._drafts = self._condensed if is_tuned else self._written

    def __call__(self, comments: Sequence[tuple[str, str]]) -> Iterator[tuple[int, Summary]]:
        """Takes (comment, topic) pairs, and yields (index, summary) as each is done."""
        passages = [
            find_passage(comment, topic, SHIPPED.head("sentences")) for comment, topic in comments
        ]
        asked = [i for i, passage in enumerate(passages) if passage.statements]
        for i in set(range(len(comments))).difference(asked):
            yield i, quotation(*comments[i])
        prompts = [self._model.tokenize(passages[i].text)[:PASSAGE_TOKENS] for i in asked]
        for place, draft in self._drafts([passages[i] for i in asked], prompts):
            i = asked[place]
            yield i, self._checked(draft, passages[i]) or quotation(*comments[i])

    def _condensed(
        self, passages: list[Passage], prompts: list[list[int]]
    ) -> Iterator[tuple[int, str]]:
        guides = [Condenser(passage.statements, self._model.tokenize) for passage in passages]
        for index, _ in self._model.generate(
            self._chat, prompts, SUMMARY_TOKENS, lambda i, _, logits: guides[i].choose(logits)
        ):
            yield index, guides[index].summary

    def _written(
        self, passages: list[Passage], prompts: list[list[int]]
    ) -> Iterator[tuple[int, str]]:
        model = self._model
        free = self._spellings(" ".join(text.FUNCTION_WORDS) + " . , not")
        allowed = [list({*free, *self._spellings(passage.text)}) for passage in passages]

        def choose(index: int, reply: list[int], logits: Floats) -> list[int]:
            best = int(np.argmax(logits))
            if model.ends_reply(best) or "\n" in model.text([best]):
                return []
            logits[allowed[index]] += INVENTION_PENALTY
            return [int(np.argmax(logits))]

        for index, reply in model.generate(self._chat, prompts, SUMMARY_TOKENS, choose):
            first, *rest = text.sentences(model.text(reply)) or [""]
            is_finished = rest or len(reply) < SUMMARY_TOKENS
            yield (
                index,
                first if is_finished and keeps_to_source(first, passages[index].text) else "",
            )

    def _spellings(self, passage: str) -> set[int]:
        forms = (passage, passage.lower(), passage.title(), "\n".join(passage.title().split()))
        return {token for form in forms for token in self._model.tokenize(" " + form)}

    def _checked(self, draft: str, passage: Passage) -> Summary | None:
        if not fits(draft) or len(draft) < 15:
            return None
        for sentence in passage.sentences:
            if text.words(sentence) == text.words(draft) and fits(sentence):
                return Summary(sentence, quoted=True)
        if self._checker:
            verdict = next(self._checker([(passage.text, draft)]))
            if verdict[LABELS.index(Relation.SUPPORTS)] < MIN_SUPPORT:
                return None
        return Summary(draft, quoted=False)
