"""How a comment and the text that it answers are put to the pair encoder."""

from pathlib import Path

from tokenizers import Tokenizer

from mootmap.core.graph import Relation
from mootmap.core.text import one_line, own_words, quoted_words

LABELS = (Relation.ATTACKS, Relation.SUPPORTS, Relation.NONE)
"""In the order of the base model's contradiction, entailment and neutral."""
PAIR_TOKENS = 120
TARGET_TOKENS = 48


class PairTokenizer:
    def __init__(self, folder: Path, pair: int = PAIR_TOKENS, target: int = TARGET_TOKENS) -> None:
        self._pair_limit, self._target_limit = pair, target
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokenizer.encode("").ids  # [CLS] and [SEP]

    def __call__(self, comment: str, target: str) -> list[int]:
        second = self._ends(own_words(target), self._target_limit)
        first = self._ends(own_words(comment), self._pair_limit - len(second))
        return [self._start, *first, self._end, *second, self._end]

    def _ends(self, text: str, limit: int) -> list[int]:
        """A long text's opening and close, where people say what side they are on."""
        # A "[SEP]" in a comment must not separate. Its vocabulary has no plain spelling of one.
        encoded = self._tokenizer.encode(one_line(text)).ids
        ids = [token for token in encoded if token not in (self._start, self._end)]
        close = limit // 4
        return ids if len(ids) <= limit else ids[: limit - close] + ids[-close:]


def answered_text(comment: str, parent: str) -> str:
    """The passage that a reply quotes, if it does; else its whole parent."""
    quoted = quoted_words(comment)
    return quoted if len(quoted.split()) >= 4 else parent
