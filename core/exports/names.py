"""Finds people's names in text, and gives each person a pseudonym."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from mootmap.core.text import FUNCTION_WORDS

_UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts in which a name runs into the next word."""
_LETTER = rf"[^\W_{_UNSPACED}]"
# Backslashes are no tokens, since Markdown writes ann_b as ann\_b.
_TOKEN = re.compile(rf"(?:{_LETTER}[\u0300-\u036f]*)+|[^\s\\]")
_HANDLE = r"\w+(?:(?:[.-]+|\\(?=_))\w+)*"
_ADDRESS = re.compile(
    r"(?P<email>(?<![\w.+@-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    rf"|(?<!{_LETTER})(?:@|[uU]/|(?<=/)users?/)(?P<handle>-*{_HANDLE})(?:@[\w-]+(?:\.[\w-]+)+)?"
)
_Key = tuple[str, ...]


class Swap(NamedTuple):
    start: int
    end: int
    text: str


class Names:
    def __init__(self, authors: Iterable[str], texts: Iterable[str]) -> None:
        """`texts` show which parts of full names are ordinary words."""
        self.of_author = {a: f"Person {n}" for n, a in enumerate(dict.fromkeys(authors), 1)}
        self._people = len(self.of_author)
        self._known: dict[_Key, str] = {}
        for author, pseudonym in self.of_author.items():
            self._known.setdefault(_key(author.removeprefix("@")), pseudonym)
        ordinary = {word for text in texts for word in text.split() if word.islower()}
        ordinary = {token for word in ordinary for token in _TOKEN.findall(word)}
        for author, pseudonym in self.of_author.items():
            for short in _short_forms(author, ordinary):
                self._known.setdefault(_key(short), pseudonym)
        self._bare = {key for key in self._known if _is_distinctive(key)}
        """Names that are replaced even without an @."""
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for key in self._bare:
            self._lengths[key[0]].add(len(key))

    def swaps(self, text: str) -> list[Swap]:
        """In order, and not overlapping. Of two that overlap, the first and longest holds."""
        found = sorted((*self._addresses(text), *self._names(text)), key=lambda s: (s[0], -s[1]))
        kept: list[Swap] = []
        for swap in found:
            if not kept or swap.start >= kept[-1].end:
                kept.append(swap._replace(text=swap.text or self._mentioned(text, swap)))
            elif swap.end > kept[-1].end:
                kept[-1] = kept[-1]._replace(end=swap.end)
        return kept

    def hide(self, text: str) -> str:
        return swapped(text, self.swaps(text))

    def _addresses(self, text: str) -> Iterator[Swap]:
        """A mention's text is left empty, so that one which loses out takes no pseudonym."""
        for match in _ADDRESS.finditer(text):
            if match["email"]:
                yield Swap(*match.span(), "[e-mail address]")
            else:
                yield Swap(match.start("handle"), match.end(), "")

    def _mentioned(self, text: str, swap: Swap) -> str:
        key = _key(text[swap.start : swap.end])
        key = key if key in self._known or "@" not in key else key[: key.index("@")]
        if key not in self._known:
            self._people += 1
            self._known[key] = f"Person {self._people}"
        return self._known[key]

    def _names(self, text: str) -> Iterator[Swap]:
        tokens = _key(text)
        hits = [
            (place, key)
            for place, token in enumerate(tokens)
            for length in self._lengths.get(token, ())
            if (key := tokens[place : place + length]) in self._bare
        ]
        spans = [match.span() for match in _TOKEN.finditer(text)] if hits else []
        for place, key in hits:
            yield Swap(spans[place][0], spans[place + len(key) - 1][1], self._known[key])


def swapped(text: str, swaps: list[Swap]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in swaps:
        pieces += text[done:start], replacement
        done = end
    return "".join(pieces) + text[done:]


def _key(text: str) -> _Key:
    return tuple(normalize("NFC", token).casefold() for token in _TOKEN.findall(text))


def _is_distinctive(key: _Key) -> bool:
    """An author called "7", "x" or "the" must not take those out of everybody's text."""
    name = "".join(key)
    is_long = len(name) > (2 if name.isascii() else 1)
    return is_long and name not in FUNCTION_WORDS and any(map(str.isalpha, name))


def _short_forms(author: str, ordinary: set[str]) -> list[str]:
    """ "Ann" and "Smith" for Ann Smith, but not "Town" for Town Resident; "ann" for ann@host."""
    parts = author.split()
    if len(parts) == 1:
        return author.removeprefix("@").split("@")[:1]
    is_full_name = len(parts) < 4 and all(p.istitle() and p.lower() not in ordinary for p in parts)
    return parts if is_full_name else []
