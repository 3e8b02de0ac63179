"""Hacker News through Algolia: an item with its tree of children, or the hits of a search."""

from collections import defaultdict

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, values
from mootmap.core.formats.markup import from_html
from mootmap.core.formats.records import Record, first_text, optional_count, optional_objects
from mootmap.core.thread import TOPIC, Comment


def recognises(record: Record) -> bool:
    is_item = "children" in record and record.get("type") in ("story", "comment", "poll", "job")
    is_item &= "points" in record or "created_at_i" in record or "story_id" in record
    return is_item or ("hits" in record and "nbHits" in record) or _is_hit(record)


def read(records: list[Record], name: str) -> list[Discussion]:
    found = [_item(r) for r in records if "hits" not in r and not _is_hit(r)]
    stories = defaultdict(list)
    for record in records:
        for hit in filter(_is_hit, optional_objects(record, "hits") or [record]):
            stories[first_text(hit, "story_id")].append(hit)
    for story, hits in stories.items():
        title = first_text(hits[0], "story_title") or name
        comments = (_comment(hit, first_text(hit, "parent_id"), story) for hit in hits)
        found.append(links.discussion(story or name, title, comments))
    return found


def _is_hit(record: Record) -> bool:
    return "objectID" in record and record.get("comment_text") is not None


def _item(item: Record) -> Discussion:
    item_id, comments = first_text(item, "id"), []
    pending = [(reply, item_id) for reply in reversed(optional_objects(item, "children"))]
    while pending:
        record, parent = pending.pop()
        if record.get("type") != "pollopt":
            comments.append(comment := _comment(record, parent, item_id))
            pending += [(r, comment.id) for r in reversed(optional_objects(record, "children"))]
    title = first_text(item, "title") or f"Hacker News item {item_id}"
    opening = from_html(first_text(item, "text"))
    return links.discussion(item_id, title, comments, opening, optional_count(item, "num_comments"))


def _comment(record: Record, parent: str, story: str) -> Comment:
    body = from_html(first_text(record, "comment_text", "text"))
    return Comment(
        first_text(record, "objectID", "id"),
        "[removed]" if body in ("[dead]", "[flagged]") else body,
        values.author(first_text(record, "author")),
        TOPIC if parent == story else parent or None,
        values.time(first_text(record, "created_at")),
    )
