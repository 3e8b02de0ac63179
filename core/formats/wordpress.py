"""A WordPress export (WXR): posts, each with its comments."""

from xml.etree.ElementTree import Element

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, moderation, values
from mootmap.core.formats.markup import from_html, unescaped
from mootmap.core.thread import TOPIC, Comment, content_id

_STATES = {
    "0": "not approved",
    "spam": "marked as spam",
    "trash": "deleted on the site",
    "post-trashed": "deleted on the site",
}
_WRITTEN_BY_READERS = "", "comment", "review"


def read(root: Element) -> list[Discussion]:
    return [_post(item) for item in root.iter("item") if item.find("comment") is not None]


def _text(element: Element, *tags: str) -> str:
    return next(filter(None, (element.findtext(tag, "").strip() for tag in tags)), "")


def _post(item: Element) -> Discussion:
    title = unescaped(_text(item, "title", "link")) or "Untitled post"
    return links.discussion(
        _text(item, "post_id", "thread_identifier", "link") or content_id(title),
        title,
        map(_comment, item.findall("comment")),
        from_html(_text(item, "encoded")),
    )


def _comment(element: Element) -> Comment:
    body, parent = from_html(_text(element, "comment_content")), _text(element, "comment_parent")
    comment = Comment(
        _text(element, "comment_id") or content_id(body),
        body,
        values.author(unescaped(_text(element, "comment_author"))),
        TOPIC if parent in ("", "0") else parent,
        values.time(_text(element, "comment_date_gmt", "comment_date")),
    )
    if _text(element, "comment_type") not in _WRITTEN_BY_READERS:
        return moderation.marked(comment, "that are pingbacks or other automatic notices")
    return moderation.marked(comment, _STATES.get(_text(element, "comment_approved")))
