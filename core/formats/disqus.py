"""A Disqus export: threads, and posts that name their thread and parent."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, moderation, values
from mootmap.core.formats.markup import from_html, unescaped
from mootmap.core.thread import TOPIC, Comment

_FLAGS = {
    ("isSpam", "true"): "marked as spam",
    ("isDeleted", "true"): "deleted on the site",
    ("isApproved", "false"): "not approved",
}


def read(root: Element) -> list[Discussion]:
    pages = {thread.get("id"): thread for thread in root.findall("thread")}
    threads = defaultdict(list)
    for post in root.findall("post"):
        threads[_reference(post, "thread") or "unknown"].append(_comment(post))
    found = []
    for thread_id, comments in threads.items():
        page = pages.get(thread_id, Element("thread"))
        title = unescaped(page.findtext("title", "")) or page.findtext("link", "").strip()
        opening = from_html(page.findtext("message", ""))
        found.append(
            links.discussion(thread_id, title or f"Disqus thread {thread_id}", comments, opening)
        )
    return found


def _reference(post: Element, tag: str) -> str:
    element = post.find(tag)
    return "" if element is None else element.get("id") or (element.text or "").strip()


def _comment(post: Element) -> Comment:
    comment = Comment(
        post.get("id") or post.findtext("id", "").strip(),
        from_html(post.findtext("message", "")),
        values.author(post.findtext("author/name") or post.findtext("author/username")),
        _reference(post, "parent") or TOPIC,
        values.time(post.findtext("createdAt", "").strip()),
    )
    reasons = (why for (tag, on), why in _FLAGS.items() if post.findtext(tag, "").strip() == on)
    return moderation.marked(comment, next(reasons, None))
