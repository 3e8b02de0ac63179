"""A thread's comments shared out among debates, and the ways to adjust that."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from mootmap.core.analysis.claims import argues
from mootmap.core.discussion import Discussion
from mootmap.core.graph import Graph, Link
from mootmap.core.reshaping import by_comment
from mootmap.core.thread import TOPIC

ARGUING_SHARE = 0.5
FEW_ARGUE = "Under half of its top comments seem to argue."


def reply_tree(source: Discussion) -> Graph:
    """A node for each comment, without guessed parents: one wrong guess would join two debates."""
    graph = by_comment(source.shown)
    return graph.with_nodes(
        replace(node, link=Link(TOPIC, None))
        for node in graph.nodes.values()
        if node.parent_confidence not in (None, 1)
    )


@dataclass(frozen=True)
class Debate:
    claim: str
    comments: frozenset[str]
    suggestions: tuple[str, ...] = ()
    """Commenters' clauses that could be the claim, the best first."""


@dataclass(frozen=True)
class Split:
    """Each comment is in one debate at most. A debate is known by its place; None is "other"."""

    source: Discussion
    tree: Graph
    debates: tuple[Debate, ...] = ()

    @cached_property
    def other(self) -> frozenset[str]:
        return frozenset(self.tree.nodes).difference(*(d.comments for d in self.debates))

    def comments(self, place: int | None) -> frozenset[str]:
        return self.other if place is None else self.debates[place].comments

    def tops(self, place: int | None) -> list[str]:
        """The comments that answer no other in their debate, in the thread's order."""
        members, nodes = self.comments(place), self.tree.nodes
        return [i for i in nodes if i in members and nodes[i].link.parent not in members]

    def branch_sizes(self, place: int | None) -> dict[str, int]:
        """For each of a debate's comments, how many stand below it there."""
        sizes = dict.fromkeys(self.comments(place), 0)
        for node in reversed(list(self.tree.descendants())):
            if node.id in sizes and node.link.parent in sizes:
                sizes[node.link.parent] += 1 + sizes[node.id]
        return sizes

    def arguing(self, place: int) -> tuple[int, int]:
        """How many top comments argue, and how many there are with text."""
        comments = (self.source.thread.by_id[i] for i in self.tops(place))
        verdicts = [argues(comment.text) for comment in comments if not comment.is_blank]
        return sum(verdicts), len(verdicts)

    def is_flagged(self, place: int) -> bool:
        arguing, tops = self.arguing(place)
        return arguing < ARGUING_SHARE * tops

    def with_claim(self, place: int, claim: str) -> "Split":
        debates = list(self.debates)
        debates[place] = replace(debates[place], claim=claim)
        return replace(self, debates=tuple(debates))

    def with_debate(self, debate: Debate) -> "Split":
        """It comes last, and takes its comments with their replies."""
        widened = replace(self, debates=(*self.debates, replace(debate, comments=frozenset())))
        return widened.moved(debate.comments, len(self.debates))

    def moved(self, comments: Iterable[str], target: int | None) -> "Split":
        """Replies in the same debate go along. A debate that is left empty goes."""
        moving = set(comments)
        places = {i: place for place, d in enumerate(self.debates) for i in d.comments}
        for node in self.tree.descendants():
            if node.link.parent in moving and places.get(node.id) == places.get(node.link.parent):
                moving.add(node.id)
        debates = (
            replace(d, comments=d.comments | moving if place == target else d.comments - moving)
            for place, d in enumerate(self.debates)
        )
        return replace(self, debates=tuple(d for d in debates if d.comments))

    def without_flagged(self) -> "Split":
        kept = (d for place, d in enumerate(self.debates) if not self.is_flagged(place))
        return replace(self, debates=tuple(kept))
