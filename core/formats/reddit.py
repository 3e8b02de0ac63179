"""A Reddit thread as the site serves it: a listing with the post, then one with its comments."""

import html
from typing import Any

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import links
from mootmap.core.formats.records import child, objects, optional_count, optional_text, text
from mootmap.core.thread import TOPIC, Comment, Thread


def recognises(value: Any) -> bool:
    listings = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) and item.get("kind") == "Listing" for item in listings)


def read(value: Any) -> Discussion:
    listings = objects({"thread": value if isinstance(value, list) else [value]}, "thread")
    pending = [thing for listing in listings for thing in _things(listing)][::-1]
    posts, comments = [], []
    while pending:
        thing = pending.pop()
        data = child(thing, "data")
        if thing.get("kind") == "t3":
            posts.append(data)
        elif thing.get("kind") == "t1":
            comments.append(_comment(data))
            if data.get("replies"):
                pending += _things(child(data, "replies"))[::-1]
    if len(posts) != 1:
        raise MootmapError(
            "a Reddit listing, but not of one thread; add .json to a post's address and save that"
        )
    post = posts[0]
    repaired, notes = links.repair(comments)
    total = optional_count(post, "num_comments")
    if total and total > len(repaired):
        notes += (f"The file holds {len(repaired):,} of the post's {total:,} comments.",)
    title, opening = text(post, "title"), optional_text(post, "selftext") or ""
    thread = Thread(
        text(post, "id"), html.unescape(title), repaired, html.unescape(opening), size_on_site=total
    )
    return Discussion(thread, notes=notes)


def _things(listing: dict[str, Any]) -> list[dict[str, Any]]:
    return objects(child(listing, "data"), "children")


def _comment(data: dict[str, Any]) -> Comment:
    parent, author = text(data, "parent_id"), optional_text(data, "author")
    return Comment(
        id=text(data, "id"),
        text=html.unescape(optional_text(data, "body") or ""),
        author=None if author == "[deleted]" else author,
        reply_to=TOPIC if parent.startswith("t3_") else parent.removeprefix("t1_"),
    )
