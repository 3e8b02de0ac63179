"""The staged engine's first tree, which needs no large model."""

from dataclasses import replace

from mootmap.core.engines.parents import Ranker, rank_parents
from mootmap.core.engines.parsing import Options, Task
from mootmap.core.graph import Graph, Link, Node, Relation, find_cycles
from mootmap.core.thread import TOPIC, Thread


def draft(task: Task, options: Options, ranker: Ranker) -> Graph:
    """Every parent. Only blank comments have a relation and a summary yet."""
    thread = task.thread
    parents, confidences = given_parents(thread, options), {}
    caveats, others = [], {}
    if options.parents == "auto" and any(comment.reply_to for comment in thread.comments):
        caveats.append("Reply links were given.")
    if len(parents) < len(thread.comments):
        if task.fixed_parents:
            caveats.append("Parents were ranked around people's corrections.")
        inferred = [
            r
            for r in rank_parents(thread, ranker, {**parents, **task.fixed_parents})
            if r.comment not in parents
        ]
        parents |= {r.comment: r.parent for r in inferred}
        confidences = {r.comment: round(r.confidence, 3) for r in inferred}
        others = {r.comment: r.alternatives for r in inferred}
    # A reply link may point down the file, to a comment whose inferred parent points back.
    for cycle in find_cycles(parents):
        weakest = min(cycle, key=lambda i: confidences.get(i, 2))
        parents[weakest], confidences[weakest] = TOPIC, 0.0
    nodes = [
        Node(
            c.id,
            Link(parents[c.id], None),
            parent_confidence=confidences.get(c.id, 1.0),
            alternatives=others.get(c.id, ()),
        )
        for c in thread.comments
    ]
    graph = replace(Graph.of(thread.topic, nodes), caveats=tuple(caveats))
    return graph.with_nodes(placeholders(thread, graph, options.keep_all))


def given_parents(thread: Thread, options: Options) -> dict[str, str]:
    if options.parents == "infer":
        return {}
    if options.parents == "topic":
        return dict.fromkeys(thread.by_id, TOPIC)
    default = TOPIC if thread.independent else None
    return {c.id: parent for c in thread.comments if (parent := c.reply_to or default)}


def placeholders(thread: Thread, graph: Graph, keep_all: bool) -> list[Node]:
    """A blank comment with replies "supports", which passes its parent's stance down unchanged."""
    holds_text: set[str] = set()
    found = []
    for node in reversed(list(graph.descendants())):
        if thread.by_id[node.id].is_blank:
            relation = Relation.SUPPORTS if keep_all or node.id in holds_text else Relation.NONE
            found.append(replace(node, link=Link(node.link.parent, relation), summary=""))
        if node.id in holds_text or not thread.by_id[node.id].is_blank:
            holds_text.add(node.link.parent)
    return found
