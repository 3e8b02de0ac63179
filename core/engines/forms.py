"""The end-to-end engine's prompt, and its answer read as a tree whatever the model wrote."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from mootmap.core.graph import Graph, Link, Node, Relation, find_cycles
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Thread

ROOT = "Main topic"
INSTRUCTION = (
    "Write one line for each comment: what it supports or attacks, then a short summary. "
    'For example, "Comment 2 (attacks Comment 1): Fares would have to rise."'
)
_LINE = re.compile(
    r"^[\W_]*((?:comment|claim|premise) \d+)[*_ ]*"
    r"\((support|attack|none)s? +([^()\n]+?)\)[*_ ]*:?[* ]*(.*)$",
    re.IGNORECASE | re.MULTILINE,
)
_CONTROL = re.compile(r"<(?=\S)|\[(?=/?INST)")


def harmless(text: str) -> str:
    """On one line, so that it cannot pass for another comment, and with no control token.

    A server reads "<|im_end|>" in a message as the token, and has no setting against that.
    """
    return _CONTROL.sub(r"\g<0> ", one_line(text))


def labels(thread: Thread) -> dict[str, str]:
    """What the model calls each comment that has text."""
    ids = (comment.id for comment in thread.comments if not comment.is_blank)
    return {TOPIC: ROOT} | {i: f"Comment {number}" for number, i in enumerate(ids, 1)}


def prompt(thread: Thread) -> str:
    texts = {TOPIC: thread.topic} | {comment.id: comment.text for comment in thread.comments}
    return "\n\n".join(f"{label}: {harmless(texts[i])}" for i, label in labels(thread).items())


def heading(node_id: str, link: Link, names: Mapping[str, str]) -> str:
    return f"{names[node_id]} ({link.relation} {names[link.parent]}):"


def answer(graph: Graph, names: Mapping[str, str]) -> list[tuple[str, str]]:
    """The heading and the summary of each line. As in the paper, set-aside comments have none."""
    lines = []
    for node in graph.cleaned().nodes.values():
        if node.id in names:
            parent = next(i for i in graph.ancestors(node.id) if i in names)
            summary = harmless(node.summary or "")
            lines.append(
                (heading(node.id, replace(node.link, parent=parent), names), f" {summary}".rstrip())
            )
    return lines


@dataclass(frozen=True)
class Reading:
    nodes: dict[str, Node]
    """Those that the answer gave. They always form a tree."""
    repairs: Counter[str]

    def account(self) -> str:
        made = ", ".join(f"{what} ({number:,})" for what, number in self.repairs.items() if number)
        return f"The model’s answer was repaired: {made}." * bool(made)


def read(text: str, names: Mapping[str, str], given: Mapping[str, str] | None = None) -> Reading:
    """`given` holds parents that are known, which override the model's."""
    ids = {label.casefold(): i for i, label in names.items()}
    nodes: dict[str, Node] = {}
    repairs: Counter[str] = Counter()
    for label, relation, parent, summary in _LINE.findall(text):
        node_id = ids.get(label.casefold())
        if not node_id or node_id in nodes:
            repairs["a repeated or invented line dropped"] += 1
            continue
        kind = Relation.NONE if relation.lower() == "none" else Relation(relation.lower() + "s")
        nodes[node_id] = Node(
            node_id, Link(ids.get(one_line(parent).casefold(), ""), kind), summary.strip()
        )

    def move(node_id: str, parent: str, why: str) -> None:
        """The relation was to another parent, so nothing speaks for it."""
        link = replace(nodes[node_id].link, parent=parent)
        nodes[node_id] = replace(nodes[node_id], link=link, relation_confidence=0.0)
        repairs[why] += 1

    for i, node in nodes.items():
        known = (given or {}).get(i, node.link.parent)
        if known != TOPIC and known not in nodes:
            move(i, TOPIC, "a missing parent replaced by the topic")
        elif known != node.link.parent:
            move(i, known, "a parent replaced by the reply link")
    for cycle in find_cycles({i: node.link.parent for i, node in nodes.items()}):
        move(cycle[0], TOPIC, "a cycle broken")
    return Reading(nodes, repairs)
