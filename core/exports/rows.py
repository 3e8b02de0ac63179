"""The table that CSV and xlsx share: a header, then a row for each node."""

from collections.abc import Iterator

from mootmap.core.discussion import Discussion
from mootmap.core.reshaping import holders
from mootmap.core.thread import TOPIC

COLUMNS = (
    *("thread", "topic", "id", "reply_to", "author", "text"),
    *("parent", "relation", "summary", "stance", "model", "link_review"),
    *("summary_review", "number", "sources", "note", "flagged", "pinned", "group", "time"),
)
FIELD = "source: "
"""Starts the heading of each of the source's other columns."""


def rows(discussions: list[Discussion]) -> Iterator[list[str]]:
    comments = (comment for d in discussions for comment in d.thread.comments)
    headings = dict.fromkeys(heading for comment in comments for heading, _ in comment.fields)
    yield [*COLUMNS, *(FIELD + heading for heading in headings)]
    for discussion in discussions:
        graph, texts = discussion.shown, discussion.texts
        held = {**holders(graph), TOPIC: TOPIC}
        for node in graph.nodes.values():
            entry, comment = texts.by_id[node.id], discussion.thread.by_id.get(node.id)
            reply_to = held.get(comment.reply_to or "") if comment else None
            cells = {
                "thread": texts.id,
                "topic": graph.topic,
                "id": node.id,
                "reply_to": None if reply_to == node.id else reply_to,
                "author": entry.author,
                "text": entry.text,
                "parent": node.link.parent if discussion.graph else None,
                "relation": node.link.relation,
                "summary": node.summary,
                "stance": None if entry.is_blank else graph.stances.get(node.id),
                "model": graph.model,
                "link_review": node.link_review,
                "summary_review": node.summary_review,
                "number": texts.numbers[node.id],
                "sources": " ".join(source.comment for source in node.sources or ()),
                "note": node.note,
                "flagged": "yes" * node.flagged,
                "pinned": "yes" * node.pinned,
                "group": node.group,
                "time": comment and comment.time,
            }
            fields = dict(comment.fields if comment else ())
            yield [str(cells[c] or "") for c in COLUMNS] + [fields.get(h, "") for h in headings]
