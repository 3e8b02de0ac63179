"""Reads the public corpora from a folder laid out as docs/models.md describes."""

import csv
import json
from dataclasses import dataclass, replace
from pathlib import Path

from mootmap.core.discussion import Discussion
from mootmap.core.engines.pairs import answered_text
from mootmap.core.formats import links, paper
from mootmap.core.graph import Graph, Link, Relation
from mootmap.core.learning import lessons
from mootmap.core.quality.retraining import Rated
from mootmap.core.thread import TOPIC, Comment, Thread


@dataclass(frozen=True)
class Pair:
    comment: str
    target: str
    relation: Relation
    prior: tuple[float, ...] = (0.0, 0.0, 0.0)
    """Logits that a later stage will add, so the encoder need not learn them."""


def rows(path: Path, split: str | None = None) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if split is None or row["set"] == split]


def _corpus(path: Path) -> list[Discussion]:
    read = (paper.read_thread(f"{r['comments']}\n{r['summaries']}", "", r[""]) for r in rows(path))
    return [next(iter(lessons.from_file([d])), d) for d in read]


def sensei_folds(data: Path) -> list[list[Discussion]]:
    """Five folds that share no comment."""
    folder = data / "sensei-asg"
    files = {s: _corpus(folder / f"sensei_end_to_end_{s}.csv") for s in ("train", "val")}
    return [
        [files[s][row] for s in files for row in fold[s] if files[s][row].graph]
        for fold in json.loads((folder / "folds.json").read_text()).values()
    ]


def debatabase(data: Path, split: str) -> list[Discussion]:
    return _corpus(data / "debatabase-asg" / f"end_to_end_{split}_multilevel.csv")


def gold_pairs(discussion: Discussion) -> list[Pair]:
    thread, pairs = discussion.thread, []
    for node in discussion.shown.nodes.values():
        text, parent = thread.by_id[node.id].text, node.link.parent
        target = thread.topic if parent == TOPIC else answered_text(text, thread.by_id[parent].text)
        pairs.append(Pair(text, target, node.link.relation or Relation.NONE))
    return pairs


def debagreement(data: Path, split: str) -> list[Pair]:
    relations = {"0": Relation.ATTACKS, "1": Relation.NONE, "2": Relation.SUPPORTS}
    return [
        Pair(row["body_child"], row["body_parent"], relations[row["label"]])
        for row in rows(data / "debagreement" / f"{split}.csv")
    ]


def iac_pairs(data: Path) -> list[Pair]:
    relations = {"disagree": Relation.ATTACKS, "neutral": Relation.NONE, "agree": Relation.SUPPORTS}
    return [
        Pair(row["response_text"], row["quote_text"], relations[row["label"]])
        for row in rows(data / "iac" / "quote_response.csv")
    ]


def ibm_stances(data: Path, split: str) -> list[Pair]:
    relations = {"1": Relation.SUPPORTS, "-1": Relation.ATTACKS}
    return [
        Pair(row["argument"], row["topic"], relations[row["stance_WA"]])
        for row in rows(data / "ibm-argq-30k" / "arg_quality_rank_30k.csv", split)
    ]


def ibm_qualities(data: Path, split: str) -> list[Rated]:
    return [
        Rated(row["argument"], row["topic"], float(row["WA"]))
        for row in rows(data / "ibm-argq-30k" / "arg_quality_rank_30k.csv", split)
    ]


def arct(data: Path, split: str) -> list[dict[str, str]]:
    return rows(data / "arct" / "summaries.csv", split)


def iac_threads(data: Path, posts: int = 20) -> list[Discussion]:
    """The start of each forum thread, with its authors and reply links."""
    discussions = []
    for line in (data / "iac" / "threads.jsonl").read_text(encoding="utf-8").strip().split("\n"):
        record = json.loads(line)
        comments = [
            Comment(str(post["id"]), post["text"], post["author"], str(post["parent"] or TOPIC))
            for post in record["posts"][:posts]
        ]
        discussions.append(
            Discussion(Thread(str(record["id"]), record["topic"], links.repair(comments)[0]))
        )
    return lessons.from_file(replace(d, graph=_any_relations(d.shown)) for d in discussions)


def _any_relations(graph: Graph) -> Graph:
    """For a corpus that labels only the parents."""
    return graph.with_nodes(
        replace(n, link=Link(n.link.parent, Relation.ATTACKS)) for n in graph.nodes.values()
    )
