"""A grid with a comment a row, or with a respondent a row and a question a column."""

from collections import defaultdict

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import (
    columns,
    graph_table,
    headings,
    limits,
    links,
    moderation,
    reddit,
    values,
)
from mootmap.core.formats.accounts import tally
from mootmap.core.formats.choices import Choices
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.markup import from_text_or_html
from mootmap.core.text import one_line, shorten
from mootmap.core.thread import TOPIC, Comment, content_ids

LONGEST_FIELD = 500
# Polis's flag, and WordPress's in a database dump.
_UNPUBLISHED = {
    ("moderated", "-1"): "removed by moderators",
    ("comment_approved", "0"): "not approved",
    ("comment_approved", "spam"): "marked as spam",
    ("comment_approved", "trash"): "deleted on the site",
}
_NOT_IDS = "", "total", "totals", "grand total", "sum"
Row = dict[str, str]


def read(grid: Grid, name: str, choices: Choices) -> list[Discussion]:
    if not choices.texts and not choices.columns and graph_table.has_nodes(grid):
        return graph_table.read_nodes(grid, name)
    if not grid.lines:
        return []
    chosen = columns.choose(grid, choices)
    if not chosen.texts:
        raise MootmapError(f"{chosen.doubt}; choose the text column (--text-column)")
    if graph_table.is_corpus(grid, chosen):
        return graph_table.read_corpus(grid, chosen)
    roles = {role: h for role, h in chosen.roles.items() if role not in ("summaries", "row")}
    notes = [*grid.notes, *filter(None, [chosen.doubt])]
    if "parent" in roles and "id" not in roles:
        notes.append(f"No id column was found for {roles.pop('parent')!r} to refer to.")
    others = [h for h in grid.headings if h not in (*roles.values(), *chosen.texts)]
    rows = [dict(zip(grid.headings, map(str.strip, cells), strict=True)) for _, cells in grid.lines]
    found = []
    for (thread_id, topic), group in _threads(rows, roles).items():
        limits.check_thread(len(group))
        for text in chosen.texts:
            question = text if len(chosen.texts) > 1 or headings.is_question(text) else ""
            own_id = thread_id or name
            if len(chosen.texts) > 1:
                own_id = f"{thread_id}: {question}".removeprefix(": ")
            subject = ": ".join(
                filter(None, (topic, question * (len(chosen.texts) > 1 or not topic)))
            )
            comments = _comments(group, text, roles, others, own_id)
            blank = tally("Rows with no text, left out", len(group) - len(comments))
            found.append(
                links.discussion(
                    own_id,
                    subject or thread_id or grid.title or name,
                    comments,
                    independent="parent" not in roles,
                    notes=(*notes, *blank),
                )
            )
    return [discussion for discussion in found if discussion.thread.comments]


def _threads(rows: list[Row], roles: dict[str, str]) -> dict[tuple[str, str], list[Row]]:
    """The rows under each id and topic. In a spreadsheet, people state these on the first only."""
    groups, topics = defaultdict(list), dict[str, str]()
    thread_id = topic = ""
    for row in rows:
        stated = one_line(from_text_or_html(row.get(roles.get("topic", ""), "")))
        thread_id = values.identifier(row.get(roles.get("thread", ""), "")) or thread_id
        topic = stated or topic
        groups[thread_id or topic].append(row)
        if stated:
            topics.setdefault(thread_id or topic, stated)
    return {(key, topics.get(key, "")): group for key, group in groups.items()}


def _comments(
    rows: list[Row], text: str, roles: dict[str, str], others: list[str], thread_id: str
) -> list[Comment]:
    def cell(row: Row, role: str) -> str:
        return row.get(roles.get(role, ""), "")

    answered = {values.identifier(cell(row, "parent")) for row in rows} - {""}

    def is_deleted_comment(row: Row) -> bool:
        own_id = values.identifier(cell(row, "id"))
        is_placed = "parent" in roles and bool(cell(row, "parent") or cell(row, "author"))
        return own_id in answered or (is_placed and own_id.lower() not in _NOT_IDS)

    rows = [row for row in rows if row[text] or is_deleted_comment(row)]
    texts = [from_text_or_html(row[text]) for row in rows]
    ids = [
        values.identifier(cell(row, "id")) or fallback
        for row, fallback in zip(rows, content_ids(texts), strict=True)
    ]
    known = {reddit.bare(i): i for i in ids} | {i: i for i in ids}
    comments = []
    for comment_id, body, row in zip(ids, texts, rows, strict=True):
        comment = Comment(
            comment_id,
            body,
            values.author(cell(row, "author")),
            _reply_to(cell(row, "parent"), known, thread_id) if "parent" in roles else None,
            values.time(cell(row, "time")),
            tuple((h, _field(row[h])) for h in others if row[h] and not values.has_address(row[h])),
        )
        reasons = (why for (h, flag), why in _UNPUBLISHED.items() if _is(row.get(h), flag))
        comments.append(moderation.marked(comment, next(reasons, None)))
    return comments


def _is(cell: str | None, flag: str) -> bool:
    return cell is not None and values.identifier(cell) == flag


def _field(cell: str) -> str:
    return shorten(cell, LONGEST_FIELD)


def _reply_to(cell: str, ids: dict[str, str], thread_id: str) -> str:
    parent = values.identifier(cell)
    if found := ids.get(parent) or ids.get(reddit.bare(parent)):
        return found
    is_post = parent == reddit.bare(thread_id) or parent.startswith("t3_")
    return TOPIC if is_post or parent.lower() in values.TOP_LEVEL else parent
