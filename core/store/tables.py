"""Threads, graphs and edits as rows."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from sqlite_utils import Database

from mootmap.core.edits import KEYS, Change, Edit, Field, Mode, Verb
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.quality.assessment import Assessment, Known
from mootmap.core.thread import Comment, Thread

GOLD, PREDICTION = "gold", "prediction"


@dataclass(frozen=True)
class StoredGraph:
    row: int
    thread: str
    kind: str
    graph: Graph


def add_thread(db: Database, thread: Thread) -> None:
    """Insert whatever of the thread is new."""
    db.execute(
        """INSERT INTO threads (id, topic, opening, independent, size_on_site)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET size_on_site = excluded.size_on_site""",
        (thread.id, thread.topic, thread.opening, thread.independent, thread.size_on_site),
    )
    db.conn.executemany(
        """INSERT OR IGNORE INTO comments (thread, id, text, author, reply_to, time, fields)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (
            (thread.id, c.id, c.text, c.author, c.reply_to, c.time, json.dumps(c.fields))
            for c in thread.comments
        ),
    )


def threads(db: Database) -> dict[str, Thread]:
    comments = defaultdict(list)
    for thread, comment_id, text, author, reply_to, time, pairs in db.execute(
        "SELECT thread, id, text, author, reply_to, time, fields FROM comments ORDER BY position"
    ):
        fields = tuple(map(tuple, json.loads(pairs)))
        comments[thread].append(Comment(comment_id, text, author, reply_to, time, fields))
    rows = db.execute("SELECT * FROM threads ORDER BY position")
    return {
        i: Thread(i, topic, tuple(comments[i]), opening, bool(independent), size_on_site)
        for _, i, topic, opening, independent, size_on_site in rows
    }


def add_graph(db: Database, thread: str, kind: str, graph: Graph) -> StoredGraph:
    row = db.execute(
        "INSERT INTO graphs (thread, kind, topic, model, caveats) VALUES (?, ?, ?, ?, ?)",
        (thread, kind, graph.topic, graph.model, json.dumps(graph.caveats)),
    ).lastrowid
    assert row is not None
    put_nodes(db, row, graph.nodes.values())
    return StoredGraph(row, thread, kind, graph)


def put_nodes(db: Database, graph_row: int, nodes: Iterable[Node]) -> None:
    db.conn.executemany(
        """INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        (parent, relation, summary, quoted, parent_confidence, relation_confidence) =
        (excluded.parent, excluded.relation, excluded.summary, excluded.quoted,
         excluded.parent_confidence, excluded.relation_confidence)""",
        (
            (
                graph_row,
                n.id,
                n.link.parent,
                n.link.relation,
                n.summary,
                n.quoted,
                n.parent_confidence,
                n.relation_confidence,
                json.dumps(n.alternatives),
            )
            for n in nodes
        ),
    )


def delete_graph(db: Database, row: int) -> None:
    db.execute("DELETE FROM graphs WHERE id = ?", (row,))


def graphs(db: Database) -> list[StoredGraph]:
    """Oldest first."""
    nodes = defaultdict(list)
    for row, node_id, parent, relation, summary, quoted, *sure, others in db.execute(
        "SELECT * FROM nodes ORDER BY rowid"
    ):
        link = Link(parent, Relation(relation) if relation else None)
        alternatives = tuple(json.loads(others))
        nodes[row].append(
            Node(node_id, link, summary, bool(quoted), sure[0], sure[1], alternatives=alternatives)
        )
    return [
        StoredGraph(
            row,
            thread,
            kind,
            replace(Graph.of(topic, nodes[row]), model=model, caveats=tuple(json.loads(caveats))),
        )
        for row, thread, kind, topic, model, caveats in db.execute(
            "SELECT * FROM graphs ORDER BY id"
        )
    ]


def assessments(db: Database) -> dict[bytes, Assessment]:
    return {
        key: Assessment(argument, analysis, relevance, bool(off_topic), meaning)
        for key, argument, analysis, relevance, off_topic, meaning in db.execute(
            "SELECT * FROM assessments"
        )
    }


def put_assessments(db: Database, known: Known) -> None:
    db.conn.executemany(
        "INSERT OR REPLACE INTO assessments VALUES (?, ?, ?, ?, ?, ?)",
        (
            (k, a.argument, a.analysis, a.relevance, a.is_off_topic, a.meaning)
            for k, a in known.items()
        ),
    )


def settings(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT key, value FROM settings").fetchall())


def put_setting(db: Database, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))


def add_edits(db: Database, edits: Iterable[Edit]) -> None:
    db.conn.executemany(
        "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                e.id,
                e.action,
                e.title,
                e.author,
                e.clock,
                e.time,
                e.mode,
                e.thread,
                c.node,
                c.verb,
                c.field,
                json.dumps(c.value),
            )
            for e in edits
            for c in [e.change]
        ),
    )


def edits(db: Database) -> list[Edit]:
    found = []
    for *stamp, mode, thread, node, verb, field, value in db.execute("SELECT * FROM edits"):
        edit_id, action, title, author, clock, time = stamp
        change = Change(node, Verb(verb), Field(field), json.loads(value))
        found.append(Edit(edit_id, action, title, author, clock, time, Mode(mode), thread, change))
    return found


def check(threads: Mapping[str, Thread], graphs: list[StoredGraph], edits: list[Edit]) -> None:
    """Raises KeyError where rows that SQLite finds sound do not fit together."""
    strays = (i for s in graphs for i in s.graph.nodes.keys() - threads[s.thread].by_id.keys())
    partial = (
        e.id for e in edits if e.thread not in threads or KEYS[e.change.field] - {*e.change.value}
    )
    for unfit in chain(strays, partial):
        raise KeyError(unfit)
