"""Predictions for SENSEI threads by heads that were fitted without them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import mootmap
from mootmap.core.discussion import Discussion
from mootmap.core.engines import relations
from mootmap.core.engines.draft import draft
from mootmap.core.engines.heads import Head
from mootmap.core.engines.judges import Judge
from mootmap.core.engines.parents import Ranker
from mootmap.core.engines.parsing import Options, Task
from mootmap.core.engines.quoting import with_quotations_marked
from mootmap.core.engines.verdicts import RememberingJudge
from mootmap.core.graph import Graph, Link
from mootmap.training import corpora
from mootmap.training.parents import RankerTrainer
from mootmap.training.relations import RelationTrainer


def default_judge() -> Judge:
    mootmap.model_path()
    return RememberingJudge()


def held_out(data: Path, judge: Judge) -> Iterator[tuple[list[Discussion], Ranker, Head]]:
    """Each fold, with the parent ranker and the relation head that the other four give."""
    folds, rankers, heads = (
        corpora.sensei_folds(data),
        RankerTrainer(data),
        RelationTrainer(data, judge),
    )
    for fold in folds:
        rest = [d for other in folds if other is not fold for d in other]
        yield fold, rankers.train(rest), heads.train(rest)


def predict(discussion: Discussion, ranker: Ranker, head: Head, judge: Judge) -> Graph:
    """Parents and relations as `mootmap parse --keep-all` gives them, with these heads."""
    thread = with_quotations_marked(discussion.thread)
    tree, nodes = draft(Task(thread), Options(keep_all=True), ranker), []
    mood = relations.mood_of(thread, tree, judge)
    for node in tree.nodes.values():
        asked = relations.question(thread, tree, node.id, mood)
        relation, sure = relations.decide(
            asked, next(judge([(asked.comment, asked.target)])), head, True
        )
        nodes.append(replace(node, link=Link(node.link.parent, relation), relation_confidence=sure))
    return replace(tree.with_nodes(nodes), model="held out")
