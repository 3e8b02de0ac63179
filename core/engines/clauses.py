"""Where a sentence can be cut without changing what it says."""

import re
from collections.abc import Iterator, Sequence

from mootmap.core.engines.faithfulness import DENIAL, SOMEONE_ELSES
from mootmap.core.text import FUNCTION_WORDS

_PIECE = re.compile(r" ?(?:[$£€]?\w+(?:[-'’/&]\w+|(?<=\d)[.,:]\d\w*)*%?|\.{2,}|-+|\S)")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PAUSES = _set(", ; : - -- – — … .. ... .... .....")
_QUOTES = _set("\" “ ” ‘ ’ '")
_CONDITIONS = _set("if unless whether when until provided suppose imagine wish except only even")
_TURNS = _set("but yet however")
_SUBORDINATORS = _CONDITIONS | _set("although though while whilst whereas as since because given")
_ADDITIONS = _set("because which since whereas (")
_DETAILS = _set("and so by with in for at during through such like including especially")
_PRONOUNS = _set("i we you they he she it it's there there's i'm we're they're you're that's")
_SUBJECTS = _PRONOUNS | _set("the a an this these those that people most many some")
_CONTINUATIONS = _set(
    """which who whose where and or nor but yet to of for with by from like such especially not is
    are was were has have had will would should could can rather than including however"""
)
_INTERJECTIONS = _set("no yes well oh ah nope yeah sorry")
_KEEPS_NEIGHBOUR = _set("may might perhaps maybe as")
_FILLERS = _set(
    """actually really just very quite simply basically literally truly totally absolutely certainly
    definitely clearly indeed also still already currently completely extremely entirely utterly
    frankly honestly obviously incredibly highly greatly downright essentially personally ever here
    then now"""
)


class Sentence:
    """Places count its pieces: words and marks, each with the space before it."""

    def __init__(self, text: str) -> None:
        self.pieces: list[str] = _PIECE.findall(" " + text.rstrip(".! "))
        self._words = [re.sub(r"(?<=\w)’", "'", piece.strip().lower()) for piece in self.pieces]

    def starts(self) -> Iterator[int]:
        """Where a statement begins that nothing before it denies, supposes or attributes."""
        words, clause = self._words, 0
        for place, word in enumerate(words):
            before = words[place - 1] if place else ""
            if before in ("(", "[") or before in _QUOTES:
                return
            if before in _TURNS or before == ";":
                clause = place
            lead = [w for w in words[clause:place] if w[0].isalpha() and w not in _TURNS]
            if before in _PAUSES and _INTERJECTIONS.issuperset(lead):
                clause, lead = place, []
            if not word[-1].isalnum() or word in _CONTINUATIONS or _changes_sense(lead):
                continue
            is_own_view = (before in ("that", "think", "believe") and "i" in lead[:2]) or (
                lead[-2:] == ["is", "that"]
            )
            follows_break = before in _PAUSES or is_own_view
            if (
                (_FILLERS | {"and", "so"}).issuperset(lead)
                or (follows_break and word in _SUBJECTS)
                or (before in ("and", "so") and word in _PRONOUNS)
                or (is_own_view and word != "that")
            ):
                yield place

    def steps(self, last: int) -> Iterator[int]:
        """The next piece, and those beyond a filler word or an aside in brackets."""
        words, place = self._words, last + 1
        while place < len(words):
            yield place
            if words[place] == "(" and ")" in words[place:]:
                end = words.index(")", place)
            elif words[place] in _FILLERS and words[last] not in ("a", "an", ","):
                end = place
            else:
                return
            around = words[max(0, last - 1) : end + 2]
            if _changes_sense(around) or not _KEEPS_NEIGHBOUR.isdisjoint(
                around[2:]
            ):  # "not really"
                return
            place = end + 1

    def can_stop(self, start: int, last: int) -> bool:
        """At the end of a clause, unless what follows limits it or turns it round."""
        said, rest = self._words[start : last + 1], self._words[last + 1 :]
        if said[-1] in _PAUSES or said.count("(") != said.count(")"):
            return False
        if sum(word in _QUOTES for word in said) % 2:
            return False
        if not any(word[-1].isalnum() for word in rest):
            return True
        if not _TURNS.isdisjoint(rest) or _changes_sense(rest[:4]) or said[-1] in _CONTINUATIONS:
            return False
        if SOMEONE_ELSES.search(" ".join(said)):  # The rest may be the rebuttal.
            return False
        for place, word in enumerate(said):
            opens = word in _SUBORDINATORS and (not place or said[place - 1] in _PAUSES)
            if opens and "," not in said[place:]:
                return False
            if word in _SUBORDINATORS and rest[0] == "," and rest[1] in _SUBJECTS | {"then"}:
                return False
        if rest[0] in _PAUSES or rest[0] in _ADDITIONS:
            return True
        if rest[0] in ("and", "so") and rest[1] in _PRONOUNS:
            return True
        # "Works in winter" implies "works", but "never works in winter" does not.
        return rest[0] in _DETAILS and not _changes_sense(said) and said[-1] not in FUNCTION_WORDS


def _changes_sense(words: Sequence[str]) -> bool:
    line = " ".join(words)
    return bool(DENIAL.search(line) or SOMEONE_ELSES.search(line) or _CONDITIONS & set(words))
