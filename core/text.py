"""Comment text: quotations, sentences and words."""

import re

QUOTE_MARK = ">"

_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((?:https?://|/)[^()\s]*\)")
_URL = re.compile(r"(?:https?://|www\.)\S+")
_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\bMr\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bMrs\.)(?<!\be\.g\.)"
    r"(?<!\bi\.e\.)(?<!\bvs\.)\s+|(?<=[.!?][\"”’)])\s+(?=[A-Z])|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])"
    r"|(?<=[。！？])|\n\s*\n"
)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WORD = re.compile(r"\w+(?:'\w+)?")
FUNCTION_WORDS = frozenset(
    """a about after all also am an and any are as at be because been being but by can could did do
    does for from get had has have he her here him his how i i'm i've if in into is it it's its just
    may me might more most much my of on one only or other our out over really should so some such
    than that that's the their them then there these they they're this those to too up us very was
    we were what when where which while who why will with would you you're your""".split()
)


def one_line(text: str) -> str:
    return " ".join(text.split())


def with_newlines(text: str) -> str:
    """With every kind of line end as one line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """With a replacement mark for each control character that XML cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def shorten(text: str, characters: int) -> str:
    line = one_line(text[: characters * 4])
    return line if len(line) <= characters else line[: characters - 1].rstrip() + "…"


def own_words(text: str) -> str:
    """What the commenter wrote, without quoted passages and addresses, if that leaves anything."""
    own = "\n".join(line for line in text.split("\n") if not _is_quote(line))
    return _URL.sub("", _MARKDOWN_LINK.sub(r"\1", own)).strip() or text.strip()


def quoted_words(text: str) -> str:
    return " ".join(line.lstrip("> \t") for line in text.split("\n") if _is_quote(line))


def _is_quote(line: str) -> bool:
    return line.lstrip().startswith(QUOTE_MARK)


def sentences(text: str) -> list[str]:
    return [one_line(part) for part in _SENTENCE_END.split(text) if part.strip()]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where the sentences are, other than those in quoted passages."""
    own = "\n".join("\n" * len(line) if _is_quote(line) else line for line in text.split("\n"))
    edges = [0, *(edge for end in _SENTENCE_END.finditer(own) for edge in end.span()), len(own)]
    return [
        (end - len(part.lstrip()), start + len(part.rstrip()))
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if (part := own[start:end]).strip()
    ]


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def terms(text: str) -> list[str]:
    """Content words, cut short so that most inflections of one word match."""
    return [
        w.removesuffix("'s").removesuffix("s")[:6] for w in words(text) if w not in FUNCTION_WORDS
    ]


def has_words(query: str, *texts: str | None) -> bool:
    text = " ".join(filter(None, texts)).casefold()
    return all(word in text for word in query.casefold().split())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
