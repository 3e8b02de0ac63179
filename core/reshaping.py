"""Maps between comments and nodes, once people have added, split or merged some."""

from dataclasses import replace

from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import Comment, Thread


def holders(graph: Graph) -> dict[str, str]:
    """The node that stands for each comment: its own, or else one that it was merged into."""
    cited = {s.comment: n.id for n in reversed(list(graph.nodes.values())) for s in n.origins}
    return {comment: comment if comment in graph.nodes else i for comment, i in cited.items()}


def node_texts(thread: Thread, graph: Graph) -> Thread:
    """The thread with an entry for each node, holding the text that the node stands for."""
    if not graph.is_reshaped:
        return thread
    added = [node.id for node in graph.nodes.values() if node.is_added]
    first = max(map(int, thread.numbers.values()), default=0) + 1
    return replace(
        thread,
        comments=tuple(_entry(thread, node) for node in graph.nodes.values()),
        kept_numbers={**thread.numbers, **{i: str(n) for n, i in enumerate(added, first)}},
    )


def _entry(thread: Thread, node: Node) -> Comment:
    if node.sources is None:
        return thread.by_id[node.id]
    cited = [thread.by_id[source.comment] for source in node.sources]
    texts = [c.text[s.start : s.end].strip() for c, s in zip(cited, node.sources, strict=True)]
    return Comment(
        node.id, "\n\n".join(texts) or node.summary or "", cited[0].author if cited else None
    )


def by_comment(graph: Graph) -> Graph:
    """One node for each comment, as a gold graph has. docs/metrics.md gives the rules."""
    if not graph.is_reshaped:
        return graph
    held = holders(graph)
    links: dict[str, Link] = {}
    for node in graph.descendants():
        link, parent = node.link, graph.nodes.get(node.link.parent)
        if parent and parent.is_added:
            whole = parent.origins[0].comment if parent.origins else None
            # Only to a comment that is placed already, so that no cycle can form.
            is_placed = whole in links and parent.id not in graph.set_aside
            link = (
                Link(whole, link.relation)
                if whole and is_placed
                else _through(link, links[parent.id])
            )
        links[node.id] = link
    nodes = {
        comment: replace(graph.nodes[i], id=comment, link=links[i], sources=None)
        for comment, i in held.items()
    }
    return replace(graph, nodes={i: nodes[i] for i in (*graph.nodes, *nodes) if i in nodes})


def _through(link: Link, above: Link) -> Link:
    """The link that skips a node and keeps the stance."""
    relations = {link.relation, above.relation}
    if Relation.NONE in relations or None in relations:
        return Link(above.parent, Relation.NONE if Relation.NONE in relations else None)
    return Link(above.parent, Relation.SUPPORTS if len(relations) == 1 else Relation.ATTACKS)
