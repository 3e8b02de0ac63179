"""Invented threads and graphs, written briefly."""

import random
from dataclasses import replace

from hypothesis import strategies as st

import mootmap
from mootmap import resources
from mootmap.core.discussion import Discussion
from mootmap.core.graph import Graph, Link, Node, Relation, Review
from mootmap.core.thread import TOPIC, Comment, Thread

CARS = resources.SAMPLES / "Town centre cars.jsonl"
WEEK = resources.SAMPLES / "Four-day week.jsonl"
PHONES = resources.SAMPLES / "School phones.jsonl"
RELATIONS = {"+": Relation.SUPPORTS, "-": Relation.ATTACKS, "?": Relation.NONE}


def graph(links, model=None):
    """ "+T -1 ?1": node 1 supports the topic, 2 attacks 1, and 3 is set aside under 1."""
    nodes = [
        Node(str(i), Link(TOPIC if link[1:] == "T" else link[1:], RELATIONS[link[0]]), f"point {i}")
        for i, link in enumerate(links.split(), 1)
    ]
    return replace(Graph.of("Bins", nodes), model=model)


def links(tree):
    signs = {relation: sign for sign, relation in RELATIONS.items()} | {None: "."}
    return " ".join(
        signs[n.link.relation] + n.link.parent.replace(TOPIC, "T") for n in tree.nodes.values()
    )


def rows(discussion):
    return [(c.id, c.reply_to, c.author, c.text) for c in discussion.thread.comments]


def discussion(tree, thread_id="t"):
    comments = tuple(Comment(i, f"Comment text {i}") for i in tree.nodes)
    return Discussion(Thread(thread_id, tree.topic, comments), tree)


def thread_of(*comments, topic="Bins should be emptied weekly.", independent=False):
    """Each comment is its text, or (text, reply_to), or (text, reply_to, author)."""
    rows = [(*((c,) if isinstance(c, str) else c), None, None) for c in comments]
    made = tuple(Comment(str(i), row[0], row[2], row[1]) for i, row in enumerate(rows, 1))
    return Discussion(Thread("t", topic, made, independent=independent))


def starlike(number, reviewed=True):
    """Everyone backs the first comment, which the shipped model does not expect."""
    chance = random.Random(number)
    words = "rats foxes lorries nappies flats budget smell summer recycling tax lids gulls".split()
    texts = [
        f"You say {' and '.join(chance.sample(words, 3))}, but is it so in ward {number}?"
        for _ in range(7)
    ]
    tree = graph("+T " + "+1 " * 6, "m")
    review = Review.CONFIRMED if reviewed else None
    nodes = (replace(n, link_review=review, summary_review=review) for n in tree.nodes.values())
    return Discussion(replace(thread_of(*texts).thread, id=f"t{number}"), tree.with_nodes(nodes))


def predicted_project(path, gold="+T -1 -2 +T", predicted="+T +1 -1 +T"):
    project = mootmap.Project.create(path, [discussion(graph(gold))], "ann")
    project.start_prediction("t", graph(predicted, model="m"))
    project.stop_predicting()
    return project


def on_disk(path):
    return mootmap.read(path)[0].graph


@st.composite
def graphs(draw, min_size=1, max_size=12, signs="+-?"):
    size = draw(st.integers(min_size, max_size))
    parents = [draw(st.integers(0, i)) or "T" for i in range(size)]
    return graph(" ".join(f"{draw(st.sampled_from(signs))}{parent}" for parent in parents), "m")
