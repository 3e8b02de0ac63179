"""Guesses what each column of a grid holds, from its heading and its cells."""

from dataclasses import dataclass

from mootmap.core.errors import MootmapError
from mootmap.core.formats import headings
from mootmap.core.formats.choices import Choices
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.workbook import SHEET
from mootmap.core.text import shorten

_VAGUE_IDS = "no", "nr", "number", "num"


@dataclass(frozen=True)
class Columns:
    texts: tuple[str, ...]
    """Several for a survey, and none where the guess failed."""
    roles: dict[str, str]
    doubt: str = ""
    """Why the text columns may be the wrong ones, or why there are none."""


def choose(grid: Grid, choices: Choices) -> Columns:
    texts = tuple(_find(grid, wanted) for wanted in choices.texts)
    chosen = {role: wanted and _find(grid, wanted) for role, wanted in choices.columns.items()}
    free = [h for h in grid.headings if h not in texts and h not in chosen.values()]
    roles = {role: h for role, h in (_guess_roles(grid, free) | chosen).items() if h}
    if texts:
        return Columns(texts, roles)
    texts, doubt = _guess_texts(grid, [h for h in grid.headings if h not in roles.values()])
    if not texts and "topic" in roles and "topic" not in chosen and not grid.is_export:
        rest = {role: heading for role, heading in roles.items() if role != "topic"}
        if found := _guess_texts(grid, [roles["topic"]])[0]:  # a table of claims or questions
            return Columns(found, rest)
    return Columns(texts, roles, doubt)


def _find(grid: Grid, wanted: str) -> str:
    """By heading, or by number from 1."""
    numbered = {str(place): heading for place, heading in enumerate(grid.headings, 1)}
    names = numbered | {headings.plain(heading): heading for heading in grid.headings}
    if found := wanted if wanted in grid.headings else names.get(headings.plain(wanted)):
        return found
    raise MootmapError(f"it has no column {wanted!r}, only {_listed(grid.headings)}")


def _guess_roles(grid: Grid, free: list[str]) -> dict[str, str]:
    roles = headings.known_columns(free)
    if post := roles.pop(
        "post", None
    ):  # A forum's "post id" names a comment; a blog's, its thread.
        is_unique = len(set(grid.samples[post])) == len(grid.samples[post])
        if "id" not in roles or "parent" in roles or not is_unique:
            roles.setdefault("id" if is_unique and "id" not in roles else "thread", post)
    if "id" in roles and "parent" not in roles and headings.plain(roles["id"]) in _VAGUE_IDS:
        numbers = grid.samples[roles["id"]]
        if len(set(numbers)) < len(numbers) / 2:
            del roles["id"]
    if "thread" in roles and "topic" not in roles:
        title = next((h for h in free if headings.plain(h) in ("title", "headline")), None)
        if title and len(set(grid.samples[title])) <= len(set(grid.samples[roles["thread"]])):
            roles["topic"] = title
    if SHEET in free and "thread" not in roles and "topic" not in roles:
        roles["thread"] = SHEET
    if "summaries" in roles and (unnamed := [h for h in free if h.startswith("Column ")]):
        # pandas writes its index under an empty heading.
        roles.setdefault("row", next((h for h in unnamed if grid.samples[h]), unnamed[0]))
    return roles


def _guess_texts(grid: Grid, free: list[str]) -> tuple[tuple[str, ...], str]:
    if sure := headings.sure_text(free):
        return (sure,), ""
    size = {h: sum(map(headings.word_count, grid.samples[h])) for h in free}
    wordiest = sorted(free, key=lambda heading: -size[heading])
    prose = [h for h in free if headings.is_prose(grid.samples[h])]
    questions = [h for h in prose if headings.is_question(h) or headings.is_likely_text(h)]
    if any(map(headings.is_question, questions)):
        return tuple(questions), ""
    # Beside "comments", an "answer" may be only Yes or No, so length decides.
    likely = [h for h in wordiest if headings.is_likely_text(h)]
    is_outweighed = (
        likely and prose and likely[0] not in prose and size[wordiest[0]] > 3 * size[likely[0]]
    )
    if not likely and not prose:
        likely = [h for h in wordiest if headings.is_question(h) and size[h]]
    if likely and not is_outweighed:
        return (likely[0],), _passed_over(likely[0], likely[1:])
    ranked = [h for h in wordiest if h in prose]
    if not ranked and len(grid.headings) == 1:
        ranked = wordiest
    if not ranked:
        return (), f"no column is headed or looks like comment text ({_listed(grid.headings)})"
    if rivals := [h for h in ranked[1:] if size[h] > size[ranked[0]] / 2]:
        return (), f"the text could be in any of {_listed([ranked[0], *rivals])}"
    return (ranked[0],), _passed_over(ranked[0], ranked[1:]) or f"Took {ranked[0]!r} for the text."


def _passed_over(used: str, others: list[str]) -> str:
    return f"Took {used!r} for the text, not {_listed(others)}." if others else ""


def _listed(names: list[str]) -> str:
    return ", ".join(repr(shorten(name, 40)) for name in names[:12]) + ", …" * (len(names) > 12)
