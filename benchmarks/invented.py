"""Invented threads of any size and shape, with a prediction."""

import random
from dataclasses import replace

from mootmap.core.discussion import Discussion
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import TOPIC, Comment, Thread

WORDS = """bins rats weekly council cost recycling street families should never because more foxes
smell summer lorries budget flats the a of and is will not every tax cheaper waste""".split()


def invented(size: int, depth: int, top_level: float = 0.3, seed: float = 0) -> Discussion:
    """Comment 1's branch holds a tenth of the thread, and comment 2 starts a chain `depth` long."""
    chance = random.Random(seed or size)
    branch = size // 10
    parents = [0, 0, *range(2, depth + 1)]
    inside = [1]
    while len(inside) < branch:
        parents.append(chance.choice(inside[-20:]))
        inside.append(len(parents))
    first = len(parents)
    while (last := len(parents)) < size:
        is_top = last == first or chance.random() < top_level
        parents.append(0 if is_top else chance.randint(max(first + 1, last - 20), last))
    comments, nodes = [], []
    for i, parent in enumerate(parents, 1):
        link = Link(str(parent or TOPIC), chance.choice((Relation.SUPPORTS, Relation.ATTACKS)))
        text, summary = (" ".join(chance.choices(WORDS, k=k)).capitalize() + "." for k in (60, 14))
        comments.append(Comment(str(i), text, f"user{chance.randrange(size // 3)}", link.parent))
        nodes.append(Node(str(i), link, summary, False, 1.0, chance.uniform(0.5, 1)))
    topic = "Bins should be emptied weekly."
    graph = replace(Graph.of(topic, nodes), model="invented")
    return Discussion(Thread("t", topic, tuple(comments)), graph)
