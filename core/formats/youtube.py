"""YouTube comments, as yt-dlp and youtube-comment-downloader save them."""

from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import links, values
from mootmap.core.formats.accounts import tally
from mootmap.core.formats.records import (
    Record,
    first_text,
    optional_count,
    optional_objects,
    scalars,
)
from mootmap.core.text import with_newlines
from mootmap.core.thread import TOPIC, Comment

_BEFORE_MENTION = "@+\u200b\ufeff\xa0 "
_LONGEST_NAME = 60


def recognises(record: Record) -> bool:
    comments = record.get("comments")
    first = comments[0] if isinstance(comments, list) and comments else record
    return "extractor" in record or (isinstance(first, dict) and _is_comment(first))


def _is_comment(record: Record) -> bool:
    is_downloaded = "cid" in record and ("votes" in record or "time" in record)
    return "text" in record and (is_downloaded or "author_is_uploader" in record)


def read(records: list[Record], name: str) -> list[Discussion]:
    if _is_comment(records[0]):
        records = [{"comments": records}]
    videos = [video for r in records for video in optional_objects(r, "entries") or [r]]
    if not any(video.get("comments") for video in videos):
        raise MootmapError("it holds no comments; run yt-dlp with --write-comments")
    return [_video(video, name) for video in videos if video.get("comments")]


def _video(video: Record, name: str) -> Discussion:
    flat = list(map(_comment, optional_objects(video, "comments")))
    comments = _following_mentions(flat)
    moved = sum(a is not b for a, b in zip(flat, comments, strict=True))
    return links.discussion(
        first_text(video, "id") or name,
        first_text(video, "title") or name,
        comments,
        first_text(video, "description"),
        optional_count(video, "comment_count"),
        notes=tally("Replies moved under the comment of the person they @mention", moved),
    )


def _comment(record: Record) -> Comment:
    comment_id = first_text(record, "cid", "id")
    parent = first_text(record, "parent") or comment_id.rpartition(".")[0]
    return Comment(
        comment_id,
        with_newlines(first_text(record, "text")).strip(),
        values.author(first_text(record, "author")),
        TOPIC if parent in ("", "root") else parent,
        values.time(first_text(record, "timestamp", "time_parsed", "time")),
        scalars(record, "votes", "like_count"),
    )


def _following_mentions(comments: list[Comment]) -> list[Comment]:
    """YouTube nests only one level, so a reply opens with the name of whom it answers."""
    latest: dict[tuple[str | None, str], str] = {}
    moved = []
    for comment in comments:
        top = comment.id if comment.reply_to == TOPIC else comment.reply_to
        start = comment.text.lstrip(_BEFORE_MENTION)
        if top != comment.id and set(comment.text.removesuffix(start)) & {"@", "+"}:
            ends = (n for n in range(_LONGEST_NAME, 0, -1) if not start[n : n + 1].isalnum())
            parent = next(filter(None, (latest.get((top, start[:n])) for n in ends)), top)
            if parent not in (top, comment.id):
                comment = replace(comment, reply_to=parent)
        if comment.author:
            latest[top, comment.author.lstrip("@")] = comment.id
        moved.append(comment)
    return moved
