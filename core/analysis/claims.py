"""Tells argument from chatter by its wording, and finds claims among commenters' own clauses."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mootmap.core import text
from mootmap.core.engines.clauses import Sentence
from mootmap.core.engines.faithfulness import SOMEONE_ELSES
from mootmap.core.engines.passages import Passage, sentences_of

FEWEST_WORDS, MOST_WORDS = 4, 22
LONGEST_SENTENCE = 500
BRIEF_WORDS = 8
PERSONAL_SHARE = 0.05


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b", re.IGNORECASE)


_DEMAND = _any_of(r"should(?:n['’]t)? must ought (?<!would\s)needs? (?:has|have)\sto")
_VERDICT = _any_of(
    r"""better worse worst bad wrong waste\w* (?:un)?fair (?:un)?necessary useless pointless problem
    fail\w* too blame (?:un)?safe\w* danger\w* harm\w* benefit\w* cheap\w* expensive costs?
    essential ridiculous nonsense stupid (?:in)?effective (?:more|less|fewer)\s(?:\w+\s)?than"""
)
_REASON = _any_of(r"because therefore if unless why evidence reasons? facts? (?:dis)?agree however")
_ASSERTION = _any_of(
    r"is are will would can cannot has have does do was were should must needs? \w+n['’]t"
)
_SPEAKER = _any_of("i me my mine myself")
_LISTENER = _any_of("you your yours yourself")
_COURTESY = _any_of(r"thanks? sorry congrat\w* welcome hugs? love\w* beautiful lol (?:ha){2,}")
_POINTER = _any_of("this these those he she him his her it its they them their such here there")
_OPENS_MIDWAY = re.compile(
    r"(?:that|and|or|also|then|which|what|how|why|as|like|not|just|even|same|another|both|is|are"
    r"|do|does|have|has|was|were|will|would|can|should|to|[b-hj-z]"
    r"|ok|yes|yep|no|heh|well|right|see|tell|give|take|look|let|try|sounds|ain)\b",
    re.IGNORECASE,
)
_ENDS_MIDWAY = re.compile(r"\b(?:do|does|did|is|are|will|would|can|that|too|either|n['’]t)\.$")


@lru_cache(20_000)
def argues(comment: str) -> bool:
    """Chatter is brief or personal: anecdotes, thanks, sympathy. Reasons count against that."""
    own = " ".join(sentences_of(comment))
    cues = sum(len(cue.findall(own)) for cue in (_DEMAND, _VERDICT, _REASON))
    personal = sum(len(cue.findall(own)) for cue in (_SPEAKER, _LISTENER, _COURTESY))
    words = len(own.split())
    is_brief = words < (FEWEST_WORDS if cues else BRIEF_WORDS)
    return not is_brief and personal - cues <= PERSONAL_SHARE * words


def clauses(comment: str) -> Iterator[str]:
    """What a comment states, cut only where that keeps the sense. No questions and no irony."""
    sentences = [s for s in sentences_of(comment) if len(s) <= LONGEST_SENTENCE]
    for sentence in map(Sentence, Passage("", sentences).statements):
        for start in sentence.starts():
            for last in range(start, min(len(sentence.pieces), start + 2 * MOST_WORDS)):
                clause = "".join(sentence.pieces[start : last + 1]).strip()
                fits = FEWEST_WORDS <= len(clause.split()) <= MOST_WORDS
                if fits and _ends_well(sentence, start, last):
                    yield f"{clause[0].upper()}{clause[1:]}."


def _ends_well(sentence: Sentence, start: int, last: int) -> bool:
    """A summary may drop a closing phrase, but a claim would then be broader than its author's."""
    rest = "".join(sentence.pieces[last + 1 :]).strip()
    return (
        sentence.pieces[last][-1].isalnum()
        and (not rest[:1].isalnum() or rest.startswith(("because ", "and ", "so ")))
        and sentence.can_stop(start, last)
    )


def fitness(clause: str) -> float:
    """How well it would stand alone and be argued over, on the scale of a cosine."""
    words = len(text.words(clause))
    return (
        0.2 * bool(_DEMAND.search(clause))
        + 0.1 * bool(_VERDICT.search(clause))
        + 0.2 * bool(_ASSERTION.search(clause))
        - 0.3 * bool(_SPEAKER.search(clause) or _LISTENER.search(clause))
        - 0.15 * len(_POINTER.findall(clause))
        - 0.2 * bool(_OPENS_MIDWAY.match(clause) or _ENDS_MIDWAY.search(clause))
        - 0.15 * bool(SOMEONE_ELSES.search(clause))
        - 0.05 * len(re.findall(r"[,;:()\"“*]|\s[-–—]\s|\.\.", clause))
        - 0.01 * abs(words - 10)
    )
