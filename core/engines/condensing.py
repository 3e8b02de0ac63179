"""Lets a small model condense a passage only in ways that keep its meaning.

Writing freely, such a model joins the subject of one clause to the predicate of another. Here it
chooses a sentence, where to start, which words to leave out and where to stop.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from mootmap.core.engines.clauses import Sentence
from mootmap.core.engines.heads import Floats

MIN_WORDS, MAX_WORDS = 5, 25
GAP_BONUS, STOP_PENALTY = 4.0, 0.0
"""On the model's logits, for leaving a filler out and for stopping."""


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
        is_whole = not self.pending and len(self.written.split()) >= MIN_WORDS
        return is_whole and self.sentence.can_stop(self.start, self.last)


class Condenser:
    """Pass `choose` the logits of each step. Several readings stay open while they agree."""

    def __init__(self, sentences: Sequence[str], tokenize: Callable[[str], list[int]]) -> None:
        self._tokenize, self._full_stop = tokenize, tokenize(".")[0]
        self._paths = [
            self._path(sentence, start, start, "", piece[0].upper() + piece[1:])
            for sentence in map(Sentence, sentences)
            for start in sentence.starts()
            for piece in [sentence.pieces[start].strip()]
        ]
        self.summary = ""
        """As far as the latest place at which it could have stopped."""

    def choose(self, logits: Floats) -> int | None:
        options: defaultdict[int, list[_Path]] = defaultdict(list)
        scores: dict[int, float] = {}
        for path, bonus in self._moves():
            token, *pending = path.pending
            options[token].append(replace(path, pending=tuple(pending)))
            scores[token] = logits[token] + bonus
        ended = next((path for path in self._paths if path.can_stop), None)
        if ended:
            self.summary = ended.written + "."
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or (ended and logits[self._full_stop] - STOP_PENALTY > scores[best]):
            return None
        self._paths = options[best]
        return best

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
