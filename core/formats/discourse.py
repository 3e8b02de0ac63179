"""A Discourse topic, in one page of posts or several."""

from collections import defaultdict

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, moderation, values
from mootmap.core.formats.markup import from_html
from mootmap.core.formats.records import (
    Record,
    child,
    first_text,
    objects,
    optional_count,
    text,
)
from mootmap.core.thread import TOPIC, Comment

_UNPUBLISHED_TYPES = {3: "that are notices of the forum", 4: "whispered among staff"}


def recognises(record: Record) -> bool:
    return "post_stream" in record or {"cooked", "post_number"} <= record.keys()


def read(records: list[Record], name: str) -> list[Discussion]:
    topics: dict[str, Record] = {}
    posts = defaultdict(list)
    for record in records:
        is_page = "post_stream" in record
        for post in objects(child(record, "post_stream"), "posts") if is_page else [record]:
            topic_id = first_text(post, "topic_id") or first_text(record, "id") or name
            posts[topic_id].append(post)
            if "title" in record or "topic_title" in record:
                topics.setdefault(topic_id, record)
    return [_topic(i, topics.get(i, {}), found, name) for i, found in posts.items()]


def _topic(topic_id: str, topic: Record, posts: list[Record], name: str) -> Discussion:
    """Posts answer one another by their number in the topic, and number 1 opens it."""
    ids = {text(post, "post_number"): text(post, "id") for post in posts} | {"1": TOPIC, "": TOPIC}
    opening, comments = "", []
    for post in posts:
        body = from_html(first_text(post, "cooked")) or first_text(post, "raw")
        if text(post, "post_number") == "1":
            opening = body
            continue
        answered = first_text(post, "reply_to_post_number")
        comment = Comment(
            text(post, "id"),
            body,
            values.author(first_text(post, "username")),
            ids.get(answered, f"post {answered}"),
            values.time(first_text(post, "created_at")),
        )
        comments.append(moderation.marked(comment, _why_unpublished(post)))
    total = optional_count(topic, "posts_count")
    title = first_text(topic, "title", "topic_title") or name
    return links.discussion(topic_id, title, comments, opening, total and total - 1)


def _why_unpublished(post: Record) -> str | None:
    if post.get("deleted_at") or post.get("user_deleted") or post.get("hidden"):
        return "deleted or hidden on the site"
    return _UNPUBLISHED_TYPES.get(optional_count(post, "post_type") or 1)
