"""Lets a small model condense a passage only in ways that keep its meaning.

Writing freely, such a model joins the subject of one clause to the predicate of another. Here it
chooses a sentence, where to start, which words to leave out and where to stop.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from mootmap.core.engines.clauses import Sentence
from mootmap.core.engines.heads import Floats
from mootmap.core.text import terms

MAX_WORDS = 25
MIN_TERMS = 4
"""Content words. "We can agree on that" is a sentence, but no summary."""
GAP_BONUS = 4.0
"""On the model's logits, for leaving out a filler or an aside."""


@dataclass(frozen=True)
class _Path:
    sentence: Sentence
    start: int
    last: int
    written: str
    pending: tuple[int, ...]
    """The tokens that remain of the last piece."""

    @property
    def can_stop(self) -> bool:
        is_whole = not self.pending and len(terms(self.written)) >= MIN_TERMS
        return is_whole and self.sentence.can_stop(self.start, self.last)


class Condenser:
    """Pass `choose` the logits of each step. Several readings stay open while they agree."""

    def __init__(self, sentences: Sequence[str], tokenize: Callable[[str], list[int]]) -> None:
        self._tokenize, self._full_stop = tokenize, tokenize(".")[0]
        self._paths = [
            self._path(sentence, start, start, "", piece[0].upper() + piece[1:])
            for sentence in map(Sentence, sentences)
            for start in sentence.starts()
            if len(terms("".join(sentence.pieces[start:]))) >= MIN_TERMS
            for piece in [sentence.pieces[start].strip()]
        ]
        self.summary = ""
        """As far as the latest place at which it could have stopped."""

    def choose(self, logits: Floats) -> list[int]:
        """The next token, and all that must follow it. Empty once no choice is left."""
        options = self._options()
        scores = {token: logits[token] + bonus for token, (bonus, _) in options.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or (self._note_ending() and logits[self._full_stop] > scores[best]):
            return []
        tokens = []
        while options:
            tokens.append(best)
            self._paths = options[best][1]
            options, can_stop = self._options(), self._note_ending()
            if len(options) + can_stop > 1:
                return tokens
            best = next(iter(options), best)
        return []

    def _note_ending(self) -> bool:
        ended = next((path for path in self._paths if path.can_stop), None)
        self.summary = ended.written + "." if ended else self.summary
        return bool(ended)

    def _options(self) -> dict[int, tuple[float, list[_Path]]]:
        """For each token that may come next, its bonus and the readings that it leaves open."""
        options: dict[int, tuple[float, list[_Path]]] = {}
        for path, bonus in self._moves():
            token, *pending = path.pending
            options.setdefault(token, (bonus, []))[1].append(replace(path, pending=tuple(pending)))
        return options

    def _moves(self) -> Iterator[tuple[_Path, float]]:
        for path in self._paths:
            if path.pending:
                yield path, 0
                continue
            for place in path.sentence.steps(path.last):
                piece = path.sentence.pieces[place]
                if len((path.written + piece).split()) <= MAX_WORDS:
                    moved = self._path(path.sentence, path.start, place, path.written, piece)
                    yield moved, GAP_BONUS * (place > path.last + 1)

    def _path(self, sentence: Sentence, start: int, last: int, before: str, piece: str) -> _Path:
        return _Path(sentence, start, last, before + piece, tuple(self._tokenize(piece)))
