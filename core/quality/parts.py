"""Splits a comment into its argument, which is its claim, and its analysis, which is the rest."""

import re
from dataclasses import dataclass

from mootmap.core.discussion import Discussion
from mootmap.core.engines import passages
from mootmap.core.graph import Span
from mootmap.core.models.versions import SHIPPED
from mootmap.core.text import one_line, own_words, sentence_spans, words

LEAST_WORDS = 4
"""Fewer make neither a claim cut from a sentence, nor an analysis."""
_REASON_FOLLOWS = re.compile(
    r"\b(?:because|given that|due to|(?:since|as)(?= (?:it|they|there|this|we|you)\b))\b"
    r"(?! \w+ (?:stands|were|happens|say|said|know|see)\b)|(?<=, )since\b",
    re.IGNORECASE,
)
_REASON_LEADS = re.compile(r"(?:because|since|given that)\b[^,]{10,}, ", re.IGNORECASE)
_CLAIM_FOLLOWS = re.compile(
    r"(?<=[,;] )(?:so (?!that|much|many|far|long)|(?:therefore|thus|hence|which is why),? )",
    re.IGNORECASE,
)
_BELONGS_BEFORE = re.compile(r"\b(?:not|n['’]t|just|only|is|was|are|such|long|well|if)\W*$", re.I)


@dataclass(frozen=True)
class Parts:
    text: str
    claim: Span
    reasons: tuple[Span, ...]
    """What follows the claim comes first."""

    @property
    def argument(self) -> str:
        return one_line(self.text[slice(*self.claim)])

    @property
    def analysis(self) -> str:
        return one_line(" ".join(self.text[slice(*span)] for span in self.reasons))


def parts_of(view: Discussion, node_id: str) -> Parts:
    return split(view.texts.by_id[node_id].text, view.shown.topic, view.shown.nodes[node_id].claim)


def split(text: str, topic: str, claim: Span | None = None) -> Parts:
    """Quoted passages are in neither part."""
    spans = sentence_spans(text[: passages.MAX_CHARACTERS])[: passages.MAX_SENTENCES]
    start, end = claim or _claim(text, spans, topic)
    after = [(max(a, end), b) for a, b in spans if b > end]
    before = [(a, min(b, start)) for a, b in spans if a < start]
    reasons = tuple(_trimmed(text, s) for s in (*after, *before) if words(text[slice(*s)]))
    size = sum(len(words(text[slice(*span)])) for span in reasons)
    return Parts(text, (start, end), reasons if size >= LEAST_WORDS else ())


def _claim(text: str, spans: list[Span], topic: str) -> Span:
    """The key sentence, less any reason that it gives."""
    if not spans:
        return 0, len(text)
    sentences = [one_line(own_words(text[slice(*span)])) for span in spans]
    scores = SHIPPED.head("sentences")(passages.sentence_features(sentences, topic))
    best = max(
        range(len(spans)), key=lambda n: (len(words(sentences[n])) >= LEAST_WORDS, scores[n, 0])
    )
    start, end = spans[best]
    sentence = text[start:end]
    cuts = [(start + m.end(), end) for m in [_REASON_LEADS.match(sentence)] if m]
    cuts += [
        (start, start + m.start())
        for m in _REASON_FOLLOWS.finditer(sentence)
        if not _BELONGS_BEFORE.search(sentence[: m.start()])
    ]
    cuts += [(start + m.end(), end) for m in _CLAIM_FOLLOWS.finditer(sentence) if m.start() > 20]
    whole = (cut for cut in cuts if len(words(text[slice(*cut)])) >= LEAST_WORDS)
    return _trimmed(text, next(whole, (start, end)))


def _trimmed(text: str, span: Span) -> Span:
    part, marks = text[slice(*span)], " \t\r\n,;:"
    trimmed = span[1] - len(part.lstrip(marks)), span[0] + len(part.rstrip(marks))
    return trimmed if part.strip(marks) else span
