"""What readers give and writers take: a thread, and its graph if it has one."""

from dataclasses import dataclass, replace

from mootmap.core.graph import Graph
from mootmap.core.thread import Thread


@dataclass(frozen=True)
class Discussion:
    thread: Thread
    graph: Graph | None = None
    notes: tuple[str, ...] = ()
    """What the reader found missing, repaired or assumed."""

    @property
    def shown(self) -> Graph:
        return self.graph or Graph.unparsed(self.thread)

    def under(self, topic: str) -> "Discussion":
        graph = self.graph and replace(self.graph, topic=topic)
        return replace(self, thread=replace(self.thread, topic=topic), graph=graph)

    def cleaned(self) -> "Discussion":
        """Without the set-aside comments. A reply link to one of them becomes unknown."""
        if not self.graph or not (aside := self.graph.set_aside):
            return self
        comments = tuple(
            replace(comment, reply_to=None) if comment.reply_to in aside else comment
            for comment in self.thread.comments
            if comment.id not in aside
        )
        thread = replace(self.thread, comments=comments, whole=self.thread)
        return replace(self, thread=thread, graph=self.graph.cleaned())
