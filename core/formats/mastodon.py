"""Mastodon statuses: a context with its ancestors and descendants, or a plain list."""

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, values
from mootmap.core.formats.markup import from_html
from mootmap.core.formats.records import (
    Record,
    first_text,
    optional_child,
    optional_objects,
    scalars,
    text,
)
from mootmap.core.text import shorten
from mootmap.core.thread import TOPIC, Comment

_LEFT_OUT = "A Mastodon context leaves out the post that it was fetched for."


def recognises(record: Record) -> bool:
    return {"ancestors", "descendants"} <= record.keys() or _is_status(record)


def _is_status(record: Record) -> bool:
    return {"account", "content", "in_reply_to_id"} <= record.keys()


def read(records: list[Record], name: str) -> list[Discussion]:
    statuses = [
        status
        for record in records
        for status in (
            *optional_objects(record, "ancestors"),
            *filter(_is_status, (record, optional_child(record, "status"))),
            *optional_objects(record, "descendants"),
        )
    ]
    comments = list(map(_comment, statuses))
    roots = [comment for comment in comments if comment.reply_to == TOPIC]
    is_one = len(roots) == 1 and not roots[0].is_blank
    thread_id, topic = (roots[0].id, shorten(roots[0].text, 200)) if is_one else (name, name)
    lacks_post = not any(_is_status(record) or "status" in record for record in records)
    return [links.discussion(thread_id, topic, comments, notes=(_LEFT_OUT,) * lacks_post)]


def _comment(status: Record) -> Comment:
    post = optional_child(status, "reblog") or status
    parts = first_text(post, "spoiler_text"), from_html(first_text(post, "content"))
    handle = first_text(optional_child(post, "account"), "acct", "username")
    return Comment(
        text(post, "id"),
        "\n\n".join(filter(None, parts)),
        f"@{handle}" if handle else None,
        first_text(post, "in_reply_to_id") or TOPIC,
        values.time(first_text(post, "created_at")),
        scalars(post, "language", "favourites_count"),
    )
