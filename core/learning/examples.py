"""Lessons and essays as prompts with their answers, for the end-to-end model."""

from collections.abc import Iterable
from dataclasses import dataclass

from mootmap.core.engines import end_to_end, forms
from mootmap.core.engines.writers import Answer, Request
from mootmap.core.graph import Graph
from mootmap.core.learning import essays
from mootmap.core.learning.essays import Essay
from mootmap.core.learning.lessons import Lesson, reviewed_tree


@dataclass(frozen=True)
class Example:
    request: Request
    pieces: list[tuple[str, bool]]
    """The answer in pieces, each with whether a person vouched for it."""
    gold: Graph
    names: dict[str, str] | None
    """None for an essay."""

    @property
    def completion(self) -> str:
        return "".join(text for text, is_reviewed in self.pieces if is_reviewed)

    def read(self, answer: Answer) -> Graph:
        if self.names is None:
            return essays.read_answer(answer.text)
        return Graph.of(self.gold.topic, forms.read(answer.text, self.names).nodes.values())


def examples(sources: Iterable[Lesson | Essay]) -> list[Example]:
    made = (_of_essay(s) if isinstance(s, Essay) else _of_lesson(s) for s in sources)
    return [example for example in made if example.pieces]


def _of_essay(essay: Essay) -> Example:
    request = Request("an essay", essays.INSTRUCTION, forms.harmless(essay.text), None)
    return Example(request, _pieces(essay.answer(), essay.answer()), essay.graph, None)


def _of_lesson(lesson: Lesson) -> Example:
    """A model's summary stays as context where nobody reviewed it, but is not taught."""
    tree = reviewed_tree(lesson)
    names = forms.labels(tree.thread)
    shown = lesson.shown.limited_to(tree.shown.nodes)
    pieces = _pieces(forms.answer(shown, names), forms.answer(tree.shown, names))
    return Example(end_to_end.request(tree.thread, {}), pieces, tree.shown, names)


def _pieces(
    lines: list[tuple[str, str]], reviewed: list[tuple[str, str]]
) -> list[tuple[str, bool]]:
    pieces = []
    for place, ((heading, summary), (_, vouched)) in enumerate(zip(lines, reviewed, strict=True)):
        pieces += [("\n\n" * bool(place) + heading, True), (summary, bool(vouched))]
    return pieces
