"""A node as the argument-map formats see it: a statement, and data that they have no place for."""

from mootmap.core.discussion import Discussion
from mootmap.core.graph import Node, Relation


def has_edge(node: Node) -> bool:
    return node.link.relation in (Relation.SUPPORTS, Relation.ATTACKS)


def statement(discussion: Discussion, node: Node) -> str:
    return node.summary or discussion.texts.by_id[node.id].text


def data(discussion: Discussion, node: Node) -> dict[str, str | bool]:
    """With no edge, `set_aside` tells a node that is no argument from one not judged yet."""
    comment = discussion.texts.by_id[node.id]
    result: dict[str, str | bool] = {"id": node.id, "text": comment.text}
    if comment.author:
        result["author"] = comment.author
    if not has_edge(node):
        result |= {"set_aside": node.link.relation is Relation.NONE, "parent": node.link.parent}
    return result
