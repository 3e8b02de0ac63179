"""What readers give and writers take: a thread, and its graph if it has one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from mootmap.core.graph import Graph, Stance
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
        return replace(self, thread=replace(self.thread, topic=topic), graph=graph)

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
