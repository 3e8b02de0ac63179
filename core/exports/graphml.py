"""GraphML, by way of networkx."""

import io
from typing import TYPE_CHECKING, Any

from mootmap.core.discussion import Discussion
from mootmap.core.text import printable
from mootmap.core.thread import TOPIC

if TYPE_CHECKING:
    import networkx


def to_networkx(discussion: Discussion) -> "networkx.DiGraph[str]":
    """The graph with an edge from each node to its parent. The root is "topic"."""
    import networkx

    thread, graph = discussion.texts, discussion.shown
    result: networkx.DiGraph[str] = networkx.DiGraph()
    result.add_node(TOPIC, **_stated(label=graph.topic, thread=thread.id))
    for node in graph.nodes.values():
        comment = thread.by_id[node.id]
        attributes = _stated(
            label=node.summary,
            thread=thread.id,
            text=comment.text,
            author=comment.author,
            stance=None if comment.is_blank else graph.stances.get(node.id),
            quoted=node.quoted,
            set_aside=node.id in graph.set_aside,
            summary_review=node.summary_review,
            sources=None if node.sources is None else " ".join(s.comment for s in node.sources),
            note=node.note or None,
            flagged=node.flagged or None,
            pinned=node.pinned or None,
        )
        result.add_node(node.id, **attributes)
        result.add_edge(
            node.id,
            node.link.parent,
            **_stated(relation=node.link.relation, review=node.link_review),
        )
    return result


def _stated(**attributes: str | bool | None) -> dict[str, Any]:
    return {
        name: printable(str(value)) if isinstance(value, str) else value
        for name, value in attributes.items()
        if value is not None
    }


def write(discussions: list[Discussion]) -> bytes:
    """One graph, as most programs read no more. With several threads, ids are "thread/node"."""
    import networkx

    prefixes = [
        f"{d.thread.id.replace('/', '//')}/" if len(discussions) > 1 else "" for d in discussions
    ]
    forest = networkx.union_all(map(to_networkx, discussions), rename=prefixes)
    file = io.BytesIO()
    networkx.write_graphml_xml(networkx.relabel_nodes(forest, printable), file, named_key_ids=True)
    return file.getvalue()
