"""Takes a person through the paper's two questions, node by node."""

from collections.abc import Iterator
from dataclasses import dataclass

from mootmap.core import corrections
from mootmap.core.corrections.ratings import attention_check
from mootmap.core.edits import RATED, Action, Field, in_force
from mootmap.core.quality.parts import Parts, parts_of, split
from mootmap.core.store.project import Project
from mootmap.core.thread import content_id

CHECK_EVERY = 30
CHECK = (
    "The case for this is plain to anyone who reads with care, and a careful reader will leave "
    "this item blank by pressing the space bar. The other side has no answer to that."
)


@dataclass(frozen=True)
class Question:
    node: str
    part: Field
    parts: Parts
    is_check: bool = False

    def answer(self, project: Project, thread_id: str, is_good: bool | None) -> Action:
        """None leaves it blank."""
        if self.is_check:
            return attention_check(self.node, is_good is None)
        if is_good is None:
            return Action("", ())
        return corrections.rate(project.graph(thread_id), self.node, self.part, is_good)


def answered(project: Project, thread_id: str) -> set[tuple[str, Field]]:
    graph = project.graph(thread_id)
    return {
        (e.change.node, e.change.field)
        for e in in_force(project.log.by_thread[thread_id])
        if e.author == project.author
        and e.change.field in RATED
        and e.change.node in graph.nodes
        and e.change.value["about"] == graph.nodes[e.change.node].as_rated(graph.topic)
    }


def questions(project: Project, thread_id: str, start: str | None = None) -> Iterator[Question]:
    """The open ones, from `start` on and round to it. `start` is asked even if it was answered."""
    view, done = project.view(thread_id), answered(project, thread_id)
    ids = [i for i in view.shown.nodes if i not in view.texts.blank]
    place = ids.index(start) if start in ids else 0
    for i in ids[place:] + ids[:place]:
        if i != start and (i in view.shown.set_aside or {(i, p) for p in RATED} <= done):
            continue
        parts = parts_of(view, i)
        asked = [p for p in RATED[: 1 + bool(parts.reasons)] if i == start or (i, p) not in done]
        if asked and _is_check_due(project):
            yield Question(i, Field.ARGUMENT, split(CHECK, "", (0, CHECK.index(".") + 1)), True)
        yield from (Question(i, part, parts) for part in asked)


def _is_check_due(project: Project) -> bool:
    """Once in every CHECK_EVERY answers, at a place that differs from person to person."""
    if not (project.packet and project.packet.has_checks):
        return False
    own = [e.change.field for e in project.log.edits if e.author == project.author]
    checks, answers = own.count(Field.ATTENTION), sum(map(own.count, RATED))
    place = 3 + int(content_id(f"{project.author} {checks}"), 16) % (CHECK_EVERY - 3)
    return answers >= checks * CHECK_EVERY + place
