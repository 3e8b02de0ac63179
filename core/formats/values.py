"""Authors, times and ids as sources spell them."""

import re
from datetime import UTC, datetime
from unicodedata import normalize

from mootmap.core.text import one_line

TOP_LEVEL = {"", *r"0 -1 - root topic null none nan na n/a #n/a \n <na> false".split()}
"""How tables spell, in lower case, that a comment has no parent."""
_ADDRESS = re.compile(
    r"(?<![\w.+@/-])[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+"
    r"|^(\d{1,3}\.){3}\d{1,3}(:\d+)?$"
    r"|^(?=.*::|(.*:){7})[\da-f]{0,4}(:[\da-f.]{0,15}){2,7}$",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"(\d)[.,]?(\d*)[Ee]\+(\d\d?)")
_EPOCH = re.compile(r"(\d{9,10})(\d{3})?([.,]\d+)?")


def has_address(value: str) -> bool:
    """An e-mail or IP address."""
    return bool(_ADDRESS.search(value))


def author(name: str | None) -> str | None:
    """People type their e-mail address into the name box, so that is left out too."""
    name = one_line(_ADDRESS.sub("", name or "").replace("<>", ""))
    return None if name in ("", "[deleted]") else name


def time(value: str | None) -> str | None:
    """Seconds or milliseconds since 1970 become ISO 8601. Other spellings are never guessed at."""
    if value and (epoch := _EPOCH.fullmatch(value)):
        return datetime.fromtimestamp(int(epoch[1]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return value or None


def identifier(cell: str) -> str:
    """Spreadsheets show the id 7 as 7.0 or 7.00E+00. One that has lost digits is left alone."""
    cell = cell.strip()
    if cell.isdecimal():
        return normalize("NFKC", cell)
    if (found := _SCIENTIFIC.fullmatch(cell)) and len(found[2]) >= int(found[3]):
        digits, end = found[1] + found[2], 1 + int(found[3])
        return cell if digits[end:].strip("0") else digits[:end]
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", cell)


def share(cell: str) -> float | None:
    """A number from 0 to 1, with a decimal point or comma."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if 0 <= number <= 1 else None
