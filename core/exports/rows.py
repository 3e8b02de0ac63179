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
SCORES = (
    *("quality", "argument_quality", "analysis_quality", "relevance", "off_topic"),
    *("argument_rating", "analysis_rating"),
)
"""These follow where any node has one."""
FIELD = "source: "
"""Starts the heading of each of the source's other columns."""


def rows(discussions: list[Discussion]) -> Iterator[list[str]]:
    comments = (comment for d in discussions for comment in d.thread.comments)
    headings = dict.fromkeys(heading for comment in comments for heading, _ in comment.fields)
    has_scores = any(
        d.assessments or any(n.ratings != (None, None) for n in d.shown.nodes.values())
        for d in discussions
    )
    columns = COLUMNS + SCORES * has_scores
    yield [*columns, *(FIELD + heading for heading in headings)]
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
                "flagged": node.flagged,
                "pinned": node.pinned,
                "group": node.group,
                "time": comment and comment.time,
                "argument_rating": node.ratings[0],
                "analysis_rating": node.ratings[1],
                **(found.scores() if (found := discussion.assessments.get(node.id)) else {}),
            }
            fields = dict(comment.fields if comment else ())
            yield [cell(cells.get(c)) for c in columns] + [fields.get(h, "") for h in headings]


def cell(value: object) -> str:
    return "yes" if value is True else "" if value is None or value is False else str(value)
