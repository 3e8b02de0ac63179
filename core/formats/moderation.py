"""Comments that a site did not publish. They keep their place, and by default lose their text."""

from collections import Counter
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.formats.accounts import tally
from mootmap.core.thread import Comment

_MARK, _HEADING = "unpublished as", "moderation"
"""A reader's mark becomes, once settled, a column to filter by."""


def marked(comment: Comment, reason: str | None) -> Comment:
    """`reason` follows the word "Comments", as "marked as spam" does."""
    return replace(comment, fields=(*comment.fields, (_MARK, reason))) if reason else comment


def has_unpublished(discussion: Discussion) -> bool:
    return any(c.fields and c.fields[-1][0] == _HEADING for c in discussion.thread.comments)


def settled(discussion: Discussion, keep_text: bool) -> Discussion:
    reasons: Counter[str] = Counter()
    comments = []
    for comment in discussion.thread.comments:
        if comment.fields and comment.fields[-1][0] == _MARK:
            *fields, (_, reason) = comment.fields
            reasons[reason] += 1
            text = comment.text if keep_text or comment.is_blank else "[removed]"
            comment = replace(comment, text=text, fields=(*fields, (_HEADING, reason)))
        comments.append(comment)
    if not reasons:
        return discussion
    fate = "with their text" if keep_text else "without their text"
    notes = [
        note for why, n in reasons.items() for note in tally(f"Comments {why}, kept {fate}", n)
    ]
    thread = replace(discussion.thread, comments=tuple(comments))
    return replace(discussion, thread=thread, notes=(*discussion.notes, *notes))
