"""Scores the default model on data that it was not trained on, beside floors that use no model.

The two heads that learn from SENSEI are refitted for each fold. Needs the `train` extra.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import numpy as np
from folds import default_judge, held_out, predict
from reporting import Row, finish, parser

import mootmap
from mootmap.core import metrics
from mootmap.core.discussion import Discussion
from mootmap.core.engines import relations, summaries
from mootmap.core.engines.heads import Head
from mootmap.core.engines.judges import Judge
from mootmap.core.engines.parents import Ranker
from mootmap.core.engines.parsing import Options
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.learning.refit import judged
from mootmap.core.models.versions import SHIPPED
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Comment, Thread
from mootmap.training import corpora
from mootmap.training.relations import as_reply, as_response

Item = TypeVar("Item")
Decision = tuple[Relation, Relation, float]
"""The truth, the prediction and its confidence."""


def estimate(
    name: str,
    items: Sequence[Item],
    statistic: Callable[[list[Item]], float],
    target: float | None = None,
    at_most: bool = False,
) -> Row:
    """With a 95% bootstrap interval over the items."""
    draws = np.random.default_rng(0).integers(len(items), size=(500, len(items)))
    low, high = np.percentile([statistic([items[i] for i in draw]) for draw in draws], [2.5, 97.5])
    return Row(
        name, statistic(list(items)), target, at_most, f"{low:.3f} to {high:.3f}, n={len(items)}"
    )


def floor(discussion: Discussion) -> Graph:
    """Each comment attacks the one before, and its summary is its first 15 words."""
    nodes: list[Node] = []
    for comment in discussion.thread.comments:
        link = Link(nodes[-1].id, Relation.ATTACKS) if nodes else Link(TOPIC, Relation.SUPPORTS)
        nodes.append(Node(comment.id, link, " ".join(comment.text.split()[:15])))
    return Graph.of("", nodes)


def decisions(
    discussions: Sequence[Discussion], head: Head, judge: Judge, keep_all: bool
) -> list[Decision]:
    return [
        (j.truth, *relations.decide(j.question, j.verdict, head, keep_all))
        for j in judged(discussions, judge)
    ]


def relation_f1(made: list[Decision]) -> float:
    return metrics.macro_f1([(truth, predicted) for truth, predicted, _ in made])


def calibration_error(outcomes: list[tuple[bool, float]]) -> float:
    """Expected calibration error over ten equal bins."""
    right, confidence = np.array(outcomes).T
    return float(
        np.abs(np.bincount((confidence * 9.999).astype(int), right - confidence)).sum() / len(right)
    )


def graph_rows(
    name: str, gold: list[Discussion], graphs: list[Graph], targets: dict[str, float | None]
) -> list[Row]:
    scores = [metrics.compare(d.shown, graph) for d, graph in zip(gold, graphs, strict=True)]
    floors = metrics.mean(metrics.compare(d.shown, floor(d)) for d in gold)
    rows = [
        estimate(f"{name}: {metrics.TITLES[key]}", [getattr(s, key) for s in scores], fmean, target)
        for key, target in targets.items()
    ]
    return [
        replace(row, detail=f"{row.detail}; floor {getattr(floors, key):.3f}")
        for row, key in zip(rows, targets, strict=True)
    ]


def sensei_rows(data: Path, judge: Judge) -> list[Row]:
    gold, graphs, made = [], [], []
    for fold, ranker, head in held_out(data, judge):
        gold += fold
        graphs += [predict(d, ranker, head, judge) for d in fold]
        made += decisions(fold, head, judge, keep_all=True)
    parents = [
        (node.link.parent == d.shown.nodes[node.id].link.parent, node.parent_confidence or 0)
        for d, graph in zip(gold, graphs, strict=True)
        for node in graph.nodes.values()
    ]
    return [
        *graph_rows(
            "SENSEI, five folds",
            gold,
            graphs,
            {"position_f1": 0.56, "stance_f1": 0.66, "parent_accuracy": None},
        ),
        estimate("SENSEI, true parents: relation F1", made, relation_f1, 0.78),
        estimate("SENSEI: calibration error, parents", parents, calibration_error, 0.08, True),
        estimate(
            "SENSEI: calibration error, relations",
            [(a == b, p) for a, b, p in made],
            calibration_error,
            0.08,
            True,
        ),
    ]


def outside_rows(data: Path, judge: Judge) -> list[Row]:
    head, essays = SHIPPED.head("relations"), corpora.debatabase(data, "val")
    replies = decisions(
        [as_reply(p) for p in corpora.debagreement(data, "dev")], head, judge, False
    )
    stances = decisions(
        [as_response(p) for p in corpora.ibm_stances(data, "dev")], head, judge, False
    )
    graphs = [predict(d, Ranker.of(), head, judge) for d in essays]
    return [
        estimate("debagreement dev: three-way F1", replies, relation_f1, 0.62),
        estimate("ibm-argq-30k dev: stance accuracy", [a == b for a, b, _ in stances], fmean, 0.85),
        *graph_rows("Debatabase val", essays, graphs, {"position_f1": 0.9, "stance_f1": 0.8}),
    ]


def summary_rows(data: Path, model: str | None, listing: Path | None) -> list[Row]:
    """A real parse, since the shipped weights have seen none of these comments."""
    folds = corpora.sensei_folds(data)
    newspaper = [
        Discussion(
            Thread(row["id"], row["question"], (Comment("1", row["comment"]),)),
            Graph.of("", [Node("1", Link(TOPIC, Relation.SUPPORTS), row["summary"])]),
        )
        for row in corpora.arct(data, "dev")
    ]
    rows = []
    for name, gold, target in (("arct dev", newspaper, 0.095), ("SENSEI fold 0", folds[0], 0.14)):
        parsed = [d.shown for d in mootmap.parse(gold, Options(model, keep_all=True))]
        trios = [
            (c.text, d.shown.nodes[c.id], graph.nodes[c.id])
            for d, graph in zip(gold, parsed, strict=True)
            for c in d.thread.comments
        ]
        overlaps = [
            metrics.rouge2(reference.summary or "", node.summary or "")
            for _, reference, node in trios
        ]
        quoted = [node.quoted for text, _, node in trios if summaries.needs_model(text)]
        cut = [
            not n.quoted and (n.summary or "")[1:-1] in one_line(text)
            for text, _, n in trios
            if summaries.needs_model(text)
        ]
        rows.append(estimate(f"{name}: ROUGE-2 of summaries", overlaps, fmean, target))
        rows.append(estimate(f"{name}: long comments cut to a clause", cut, fmean))
        rows.append(
            estimate(
                f"{name}: long comments quoted",
                quoted,
                fmean,
                0.333 if gold is folds[0] else None,
                True,
            )
        )
    if listing:
        listing.write_text(
            "".join(json.dumps([text, node.summary, node.quoted]) + "\n" for text, _, node in trios)
        )
    return rows + graph_rows(
        "SENSEI fold 0", folds[0], parsed, dict.fromkeys(("position_f1", "stance_f1", "rouge2"))
    )


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--only", choices=("links", "summaries"))
    options.add_argument("--model", help="another model to write the summaries")
    options.add_argument("--listing", type=Path, help="write fold 0's summaries here, to be read")
    args = options.parse_args()
    judge, rows = default_judge(), []
    if args.only != "summaries":
        rows += sensei_rows(args.data, judge) + outside_rows(args.data, judge)
    if args.only != "links":
        rows += summary_rows(args.data, args.model, args.listing)
    finish(rows)


if __name__ == "__main__":
    main()
