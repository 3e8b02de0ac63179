"""A ConvoKit corpus: utterances, whose conversations have their titles in a file beside them."""

from collections import defaultdict
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.formats import links, values
from mootmap.core.formats.markup import unescaped
from mootmap.core.formats.records import (
    Record,
    as_text,
    first_text,
    optional_child,
    optional_count,
    scalars,
    text,
)
from mootmap.core.text import one_line, shorten
from mootmap.core.thread import TOPIC, Comment

UTTERANCES, CONVERSATIONS = ("utterances.jsonl", "utterances.json"), "conversations.json"
_TITLES = "title", "op-title", "page_title", "topic"


def recognises(record: Record) -> bool:
    return thread_of(record) is not None


def thread_of(record: Record) -> str | None:
    """Older corpora say "root" and "user" for "conversation_id" and "speaker"."""
    if "text" not in record or not ("reply-to" in record or "reply_to" in record):
        return None
    if "conversation_id" in record and ("speaker" in record or "meta" in record):
        return as_text(record["conversation_id"])
    return as_text(record["root"]) if "root" in record else None


def read(records: list[Record], name: str) -> list[Discussion]:
    conversations = defaultdict(list)
    for record in records:
        conversations[thread_of(record) or name].append(record)
    return [_conversation(i, utterances) for i, utterances in conversations.items()]


def title_in(conversations: Record, thread_id: str) -> str:
    return one_line(unescaped(first_text(_about(conversations, thread_id), *_TITLES)))


def described(discussion: Discussion, conversations: Record) -> Discussion:
    """With the title and the size that conversations.json gives it."""
    thread = discussion.thread
    if thread.id not in conversations:
        return discussion
    total = optional_count(_about(conversations, thread.id), "num_comments")
    topic = title_in(conversations, thread.id) or thread.topic
    return replace(discussion, thread=replace(thread, topic=topic, size_on_site=total))


def _about(conversations: Record, thread_id: str) -> Record:
    entry = optional_child(conversations, thread_id)
    return optional_child(entry, "meta") or entry


def _conversation(thread_id: str, utterances: list[Record]) -> Discussion:
    comments = [
        Comment(
            text(record, "id"),
            unescaped(first_text(record, "text")),
            values.author(first_text(record, "speaker", "user")),
            first_text(record, "reply-to", "reply_to") or TOPIC,
            values.time(first_text(record, "timestamp")),
            tuple(f for f in scalars(record.get("meta")) if not values.has_address(f[1])),
        )
        for record in utterances
    ]
    roots = [comment for comment in comments if comment.reply_to == TOPIC]
    first = next((c for c in roots if c.id == thread_id or len(roots) == 1), Comment(thread_id, ""))
    replies = (
        replace(comment, reply_to=TOPIC) if comment.reply_to == first.id else comment
        for comment in comments
        if comment.id != first.id
    )
    topic = f"Conversation {thread_id}" if first.is_blank else shorten(first.text, 200)
    return links.discussion(thread_id, topic, replies, first.text)
