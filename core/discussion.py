"""What readers give and writers take: a thread, and its graph if it has one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from mootmap.core.graph import Graph, Stance
from mootmap.core.quality.assessment import Assessment, Known, keys
from mootmap.core.reshaping import node_texts
from mootmap.core.text import has_words
from mootmap.core.thread import Thread


class Standing(StrEnum):
    FOR = "For"
    AGAINST = "Against"
    SET_ASIDE = "Set aside"
    NOT_JUDGED = "Not judged"
    NO_TEXT = "No text"


SIDES = (Standing.FOR, Standing.AGAINST)


@dataclass(frozen=True)
class Discussion:
    thread: Thread
    graph: Graph | None = None
    notes: tuple[str, ...] = ()
    """What the reader found missing, repaired or assumed."""
    assessments: Mapping[str, Assessment] = field(default_factory=dict)
    """The quality and relevance of the nodes that have been scored."""

    @cached_property
    def shown(self) -> Graph:
        return self.graph or Graph.unparsed(self.thread)

    @cached_property
    def texts(self) -> Thread:
        """The text, author and number of each node."""
        return node_texts(self.thread, self.shown)

    @cached_property
    def standings(self) -> dict[str, Standing]:
        graph, sides = self.shown, {Stance.FOR: Standing.FOR, Stance.AGAINST: Standing.AGAINST}
        return {
            **dict.fromkeys(graph.nodes, Standing.NOT_JUDGED),
            **dict.fromkeys(graph.set_aside, Standing.SET_ASIDE),
            **{i: sides[stance] for i, stance in graph.stances.items()},
            **dict.fromkeys(self.texts.blank, Standing.NO_TEXT),
        }

    @cached_property
    def assessment_keys(self) -> dict[str, bytes]:
        return keys(self.texts, self.shown)

    def assessed_by(self, known: Known) -> "Discussion":
        wanted = self.assessment_keys if known else {}
        return replace(self, assessments={i: known[k] for i, k in wanted.items() if k in known})

    def quality(self, node_id: str) -> float | None:
        return self.assessments[node_id].quality if node_id in self.assessments else None

    @cached_property
    def strengths(self) -> dict[str, float]:
        """Each scored node's rank by quality, from 0 for the weakest to 1 for the strongest."""
        scores = {i: self.assessments[i].quality for i in self.shown.nodes if i in self.assessments}
        ranks = {score: place for place, score in enumerate(sorted(scores.values()))}
        return {
            i: ranks[s] / (len(scores) - 1) if len(scores) > 1 else 1 for i, s in scores.items()
        }

    def strongest_first(self, node_ids: Iterable[str]) -> list[str]:
        """Those without a score come last."""
        return sorted(node_ids, key=lambda i: -(self.quality(i) or 0))

    def search(self, query: str) -> list[str]:
        """The nodes whose text, author, summary or note has every word."""
        nodes = self.shown.nodes
        return [
            c.id
            for c in self.texts.comments
            if has_words(query, c.text, c.author, nodes[c.id].summary, nodes[c.id].note)
        ]

    def under(self, topic: str) -> "Discussion":
        graph = self.graph and replace(self.graph, topic=topic)
        kept = self.assessments if topic == self.shown.topic else {}
        return replace(
            self, thread=replace(self.thread, topic=topic), graph=graph, assessments=kept
        )

    def cleaned(self) -> "Discussion":
        """Without the set-aside comments. A reply link to one of them becomes unknown."""
        if not self.graph or not self.graph.set_aside:
            return self
        graph = self.graph.cleaned()
        aside = self.thread.by_id.keys() - {
            source.comment for node in graph.nodes.values() for source in node.origins
        }
        comments = tuple(
            replace(comment, reply_to=None) if comment.reply_to in aside else comment
            for comment in self.thread.comments
            if comment.id not in aside
        )
        thread = replace(self.thread, comments=comments, kept_numbers=self.thread.numbers)
        return replace(self, thread=thread, graph=graph)
