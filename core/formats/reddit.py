"""Reddit: a thread as the site serves it, or comments and posts as flat records in a dump."""

import re
from collections import defaultdict

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import links, values
from mootmap.core.formats.accounts import tally
from mootmap.core.formats.markup import unescaped
from mootmap.core.formats.records import (
    Record,
    as_text,
    child,
    first_text,
    objects,
    optional_count,
    scalars,
    text,
)
from mootmap.core.thread import TOPIC, Comment

_SLUG = re.compile(r"/comments/\w+/([^/]{2,})/")


def recognises(record: Record) -> bool:
    return record.get("kind") in ("Listing", "t1", "t3") or thread_of(record) is not None


def thread_of(record: Record) -> str | None:
    """The post that a flat record belongs to, or None if it is not one."""
    if "link_id" in record and "body" in record:
        return bare(as_text(record["link_id"]))
    if "selftext" in record and "title" in record:
        return bare(as_text(record.get("id")))
    return None


def title_of(record: Record) -> str:
    slug = _SLUG.search(first_text(record, "permalink"))
    stated = unescaped(first_text(record, "title", "link_title"))
    return stated or (slug[1].replace("_", " ").capitalize() if slug else "")


def bare(name: str) -> str:
    """An id without the prefix that says whether it is a comment's or a post's."""
    return name[3:] if name.startswith(("t1_", "t3_")) else name


def read(records: list[Record], name: str) -> list[Discussion]:
    posts: dict[str, Record] = {}
    threads: defaultdict[str, list[Record]] = defaultdict(list)
    pending, post_id = records[::-1], name
    while pending:
        record = pending.pop()
        kind = record.get("kind")
        data = child(record, "data") if kind and "data" in record else record
        if kind == "Listing":
            pending += objects(data, "children")[::-1]
        elif kind == "t3" or "title" in data:
            posts[post_id := bare(text(data, "id"))] = data
        elif kind != "more" and ("body" in data or "parent_id" in data):
            threads[bare(first_text(data, "link_id")) or post_id].append(data)
        for key in ("replies", "comments"):
            below = data.get(key)
            below = below if isinstance(below, list) else [below]
            pending += [item for item in reversed(below) if isinstance(item, dict)]
    if not threads and len(posts) != 1:
        raise MootmapError(
            "Reddit posts without comments; add .json to one post's address and save that"
        )
    return [_thread(i, posts.get(i, {}), rows) for i, rows in threads.items()]


def _thread(post_id: str, post: Record, rows: list[Record]) -> Discussion:
    title = title_of(post) or title_of(rows[0])
    return links.discussion(
        post_id,
        title or f"Reddit thread {post_id}",
        (_comment(row, post_id) for row in rows),
        _markdown(first_text(post, "selftext")),
        optional_count(post or rows[0], "num_comments"),
        notes=tally("Threads whose title is missing from the file", not title),
    )


def _comment(data: Record, post_id: str) -> Comment:
    parent = first_text(data, "parent_id")
    is_top = parent.startswith("t3_") or parent == post_id
    return Comment(
        bare(first_text(data, "id") or text(data, "name")),
        _markdown(first_text(data, "body")),
        values.author(first_text(data, "author")),
        TOPIC if is_top else bare(parent) or None,
        values.time(first_text(data, "created_utc")),
        scalars(data, "score", "author_flair_text"),
    )


def _markdown(body: str) -> str:
    """Reddit's editor writes an entity for an empty paragraph, and the site escapes it again."""
    return unescaped(body).replace("&#x200B;", "").replace("&nbsp;", " ").strip()
