"""Finds where a comment makes its point: the key sentence, and a short passage around it."""

import re
from dataclasses import dataclass
from math import log1p

import numpy as np

from mootmap.core import text
from mootmap.core.engines.heads import Floats, Head
from mootmap.core.engines.similarity import cosine, tfidf

PASSAGE_WORDS = 45
MAX_SENTENCES = 40
MAX_CHARACTERS = 8000

_CUES = [
    frozenset(words.split())
    for words in (
        "should must need needs ought",
        "because so therefore thus",
        "but however yet",
        "not no never don't doesn't isn't can't won't",
        "i i'm my me i've",
        "you your you're",
        "think believe agree disagree point problem",
        "example instance was were had",
        "is are",
    )
]
_ALL_IRONY = re.compile(r"!!!|(?<!\S)/s\b")
_NOT_LITERAL = re.compile(
    r"\?\W*$|^\W*(?:oh|ah|yeah|sure|obviously|clearly|yes,? because|because)\b"
    r"|\b(?:of course|silly me|i forgot|no doubt|i suppose|i assume|presumably)\b",
    re.IGNORECASE,
)
_LEANS_ON_CONTEXT = frozenset("it this that they he she these those and or which".split())


@dataclass(frozen=True)
class Passage:
    key_sentence: str
    sentences: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def statements(self) -> list[str]:
        """The sentences that mean what they say. A question or irony may mean the opposite."""
        if _ALL_IRONY.search(self.text):
            return []
        return [s for s in self.sentences if not _NOT_LITERAL.search(s)]


def sentences_of(comment: str) -> list[str]:
    return text.sentences(text.own_words(comment)[:MAX_CHARACTERS])[:MAX_SENTENCES]


def sentence_features(sentences: list[str], topic: str) -> Floats:
    terms = [text.terms(sentence) for sentence in sentences]
    about, *vectors = tfidf([text.terms(topic), *terms])
    rows = []
    for place, (sentence, vector) in enumerate(zip(sentences, vectors, strict=True)):
        words = text.words(sentence)
        others = [cosine(vector, other) for other in vectors if other is not vector] or [0.0]
        rows.append(
            (
                *(
                    place == 0,
                    place == 1,
                    place == len(sentences) - 1,
                    1 / (place + 1),
                    place / len(sentences),
                ),
                *(
                    log1p(len(words)),
                    log1p(len(vector)),
                    len(words) < 6,
                    len(words) > 35,
                    log1p(len(sentences)),
                ),
                *(cosine(vector, about), sum(others) / len(others), max(others)),
                *(
                    "?" in sentence,
                    "!" in sentence,
                    sentence[0] in "\"“'‘[(",
                    any(map(str.isdigit, sentence)),
                ),
                not _LEANS_ON_CONTEXT.isdisjoint(words[:1]),
                *(not cue.isdisjoint(words) for cue in _CUES),
            )
        )
    return np.array(rows, np.float32)


def find_passage(comment: str, topic: str, head: Head) -> Passage:
    sentences = sentences_of(comment)
    ranked = np.argsort(-head(sentence_features(sentences, topic))[:, 0], kind="stable")
    return passage_from(sentences, list(map(int, ranked)))


def passage_from(sentences: list[str], ranked: list[int]) -> Passage:
    """The best sentence, and as many of the next two as fit, in their own order."""
    chosen = ranked[:1]
    for place in ranked[1:3]:
        if sum(len(sentences[i].split()) for i in (*chosen, place)) <= PASSAGE_WORDS:
            chosen.append(place)
    return Passage(sentences[ranked[0]], [sentences[i] for i in sorted(chosen)])


def source_sentences(comment: str, summary: str) -> list[str]:
    """The one or two sentences that a summary rests on, whoever wrote it."""
    sentences = {s: set(text.terms(s)) for s in sentences_of(comment)}
    unexplained = set(text.terms(summary))
    found: list[str] = []
    while sentences and len(found) < 2:
        best = max(sentences, key=lambda s: len(sentences[s] & unexplained))
        if len(sentences[best] & unexplained) < (2 if found else 1):
            break
        found.append(best)
        unexplained -= sentences.pop(best)
    return found
