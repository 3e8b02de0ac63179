"""What may be learned from: links and summaries that a person decided one at a time."""

from collections.abc import Iterable
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.graph import ONE_BY_ONE, Graph, Node, Review
from mootmap.core.reshaping import by_comment
from mootmap.core.store.project import Project

NOTHING = (
    "There is nothing to learn from: nobody has confirmed or corrected a link one at a time. "
    "Links accepted in bulk do not count."
)
Lesson = Discussion
"""One node for each comment, of which only those with a review are to be believed."""


def from_project(project: Project) -> list[Lesson]:
    return from_reviews(map(project.view, project.threads))


def from_reviews(discussions: Iterable[Discussion]) -> list[Lesson]:
    lessons = (_lesson(d) for d in discussions if d.graph)
    return [lesson for lesson in lessons if reviewed_links(lesson) or reviewed_summaries(lesson)]


def from_file(discussions: Iterable[Discussion]) -> list[Lesson]:
    """A corpus's reference graphs count whole; a model's graphs count where they were reviewed."""
    return from_reviews(
        d if d.shown.model else replace(d, graph=_vouched(d.shown)) for d in discussions
    )


def reviewed_links(lesson: Lesson) -> list[Node]:
    return [node for node in lesson.shown.nodes.values() if node.link_review]


def reviewed_summaries(lesson: Lesson) -> list[Node]:
    return [node for node in lesson.shown.nodes.values() if node.summary_review and node.summary]


def reviewed_tree(lesson: Lesson) -> Lesson:
    """The comments whose whole path to the topic was reviewed, with only reviewed summaries."""
    graph = lesson.shown.limited_to({node.id for node in reviewed_links(lesson)})
    graph = graph.with_nodes(
        replace(n, summary="") for n in graph.nodes.values() if not n.summary_review
    )
    comments = tuple(
        replace(c, reply_to=None) for c in lesson.thread.comments if c.id in graph.nodes
    )
    return Discussion(
        replace(lesson.thread, comments=comments), replace(graph, model=None, caveats=())
    )


def _vouched(graph: Graph) -> Graph:
    return graph.with_nodes(
        replace(
            node,
            link_review=node.link_review or (Review.CONFIRMED if node.link.relation else None),
            summary_review=node.summary_review or Review.CONFIRMED,
        )
        for node in graph.nodes.values()
    )


def _lesson(discussion: Discussion) -> Lesson:
    """A decision on a split, merged or added node was not about whole comments, so it is left."""
    shown, blank = discussion.shown, discussion.thread.blank

    def is_whole(node_id: str) -> bool:
        return node_id in shown.nodes and shown.nodes[node_id].sources is None

    def believed(node: Node) -> Node:
        is_sound = is_whole(node.id) and node.id not in blank and not node.conflicts
        parent = shown.nodes[node.id].link.parent if is_sound else ""
        has_link = (
            is_sound
            and node.link_review in ONE_BY_ONE
            and (is_whole(parent) or parent not in shown.nodes)
        )
        return replace(
            node,
            link_review=node.link_review if has_link else None,
            summary_review=node.summary_review if is_sound else None,
            note="",
        )

    graph = by_comment(shown)
    thread = replace(discussion.thread, topic=graph.topic)
    return Discussion(thread, graph.with_nodes(map(believed, graph.nodes.values())))
