"""Fits an argument map of any shape into a tree. Every statement is kept."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats.accounts import tally
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.text import one_line, shorten, with_newlines
from mootmap.core.thread import TOPIC, Comment, Thread, unused_id


@dataclass(frozen=True)
class Statement:
    text: str
    comment: Comment | None = None
    """What it summarises, in a map that Mootmap wrote."""


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    relation: Relation | None
    on_inference: bool = False
    """It is aimed at the step that `target` is a premise of, as an undercut is."""


@dataclass(frozen=True)
class Scheme:
    """A node that stands for a link, in AIF and arguebuf."""

    relation: Relation | None
    name: str = ""


def through_schemes(
    statements: Mapping[str, Statement],
    schemes: Mapping[str, Scheme],
    arrows: Sequence[tuple[str, str]],
) -> tuple[list[Edge], tuple[str, ...]]:
    """An edge from each premise of a scheme to each conclusion. Returns notes too."""
    premises = defaultdict(list)
    for source, target in arrows:
        if source in statements:
            premises[target].append(source)
    edges, notes = [], []
    for source, target in arrows:
        is_scheme = target in schemes
        conclusions = premises[target][:1] if is_scheme else [target] * (target in statements)
        if not (scheme := schemes.get(source)) or not conclusions:
            continue
        for premise in premises[source]:
            if scheme.relation:
                edges.append(Edge(premise, conclusions[0], scheme.relation, is_scheme))
            else:
                ends = " to ".join(_quoted(statements[i]) for i in (premise, conclusions[0]))
                notes.append(
                    f"Left out a link that is no support or attack: {scheme.name}, {ends}."
                )
    linked = sum(len(premises[i]) > 1 for i, scheme in schemes.items() if scheme.relation)
    return edges, (*tally("Sets of linked premises, read as separate links", linked), *notes)


def fitted(
    thread_id: str,
    title: str,
    statements: Mapping[str, Statement],
    edges: Sequence[Edge],
    main: str | None = None,
    notes: tuple[str, ...] = (),
) -> Discussion:
    """`main` is the main claim, if the map names one. A statement's earliest edge is preferred."""
    if not statements:
        raise MootmapError("the map holds no statements")
    kept, misfits = _forest(statements, edges, main)
    heads = {edge.target for edge in kept.values()} - kept.keys()
    if main not in statements:
        main = next(iter(heads)) if len(heads) == 1 else None
    ids = _node_ids(statements, main)
    remarks = defaultdict(list)
    for edge in misfits:
        remarks[edge.source].append(f"Also {_predicate(edge, statements)}.")
    comments, nodes = [], []
    for key, statement in statements.items():
        if key == main:
            continue
        if link_edge := kept.get(key):
            link = Link(ids[link_edge.target], link_edge.relation)
        else:
            link = Link(TOPIC, Relation.SUPPORTS if key in heads and not main else Relation.NONE)
        comment = statement.comment or Comment(key, with_newlines(statement.text).strip())
        comments.append(replace(comment, id=ids[key]))
        nodes.append(Node(ids[key], link, one_line(statement.text), note=" ".join(remarks[key])))
    topic = one_line(statements[main].text if main else title)
    unlinked = len(statements.keys() - kept.keys() - ({main} if main else heads))
    notes = (
        *tally("Separate main claims, placed as supports of the title", 0 if main else len(heads)),
        *tally("Statements with no link towards the topic, set aside", unlinked),
        *tally("Links that do not fit a tree", len(misfits)),
        *(f"Left out: {_sentence(edge, statements)}." for edge in misfits),
        *(
            f"Undercut, kept as an attack: {_sentence(e, statements)}."
            for e in kept.values()
            if e.on_inference
        ),
        *notes,
    )
    return Discussion(Thread(thread_id, topic, tuple(comments)), Graph.of(topic, nodes), notes)


def _forest(
    statements: Mapping[str, Statement], edges: Sequence[Edge], main: str | None
) -> tuple[dict[str, Edge], list[Edge]]:
    """At most one edge from each statement, with no cycle, and the edges that are left over."""
    from networkx.utils import UnionFind

    kept: dict[str, Edge] = {}
    misfits, trees = [], UnionFind(statements)
    for edge in sorted(dict.fromkeys(edges), key=lambda edge: edge.on_inference):
        if edge.source in kept or edge.source == main or trees[edge.source] == trees[edge.target]:
            misfits.append(edge)
        else:
            kept[edge.source] = edge
            trees.union(edge.source, edge.target)
    return kept, misfits


def _node_ids(statements: Mapping[str, Statement], main: str | None) -> dict[str, str]:
    ids, taken = {}, {TOPIC}
    for key, statement in statements.items():
        wanted = statement.comment.id if statement.comment else key
        ids[key] = TOPIC if key == main else unused_id(wanted, taken)
        taken.add(ids[key])
    return ids


def _quoted(statement: Statement) -> str:
    return f"“{shorten(statement.text, 60)}”"


def _predicate(edge: Edge, statements: Mapping[str, Statement]) -> str:
    target = "the inference from " * edge.on_inference + _quoted(statements[edge.target])
    return f"{edge.relation or 'answers'} {target}"


def _sentence(edge: Edge, statements: Mapping[str, Statement]) -> str:
    return f"{_quoted(statements[edge.source])} {_predicate(edge, statements)}"
