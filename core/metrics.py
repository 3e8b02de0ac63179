"""Scores of a graph against a gold one. docs/metrics.md defines each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import paper
from mootmap.core.graph import Graph, Relation
from mootmap.core.reshaping import by_comment
from mootmap.core.text import counted
from mootmap.core.thread import TOPIC, content_id, numbering

TITLES = {
    "position_f1": "Position F1",
    "stance_f1": "Stance F1",
    "rouge2": "ROUGE-2",
    "summary_rouge2": "ROUGE-2, summaries",
    "parent_accuracy": "Parent accuracy",
    "relation_f1": "Relation F1",
    "edit_distance": "Edit distance",
}
RESHAPED = (
    "Scores count comments: added claims are skipped, a split comment has its first part's link, "
    "and a merged one the link of the node that it went into."
)


@dataclass(frozen=True)
class Scores:
    position_f1: float
    stance_f1: float
    rouge2: float
    summary_rouge2: float
    parent_accuracy: float
    relation_f1: float
    edit_distance: float


@dataclass(frozen=True)
class Report:
    mean: Scores
    threads: dict[str, Scores]
    notes: tuple[str, ...]


def can_score(gold: Graph | None) -> bool:
    return bool(gold and by_comment(gold).cleaned().nodes)


def compare(gold: Graph, predicted: Graph) -> Scores:
    """Set-aside comments are missing from a graph, as in the papers' corpora."""
    gold, predicted = by_comment(gold).cleaned(), by_comment(predicted).cleaned()
    pairs = [(node, predicted.nodes.get(node.id)) for node in gold.nodes.values()]
    numbers = numbering([*gold.nodes, *predicted.nodes])
    in_gold_order = Graph("", {i: predicted.nodes[i] for i in numbers if i in predicted.nodes})
    return Scores(
        position_f1=_position_f1(gold, predicted),
        stance_f1=macro_f1([(gold.stances.get(i), predicted.stances.get(i)) for i in gold.nodes]),
        rouge2=rouge2(*("\n".join(paper.graph_lines(g, numbers)) for g in (gold, in_gold_order))),
        summary_rouge2=fmean(
            rouge2(g.summary or "", p.summary or "") if p else 0 for g, p in pairs
        ),
        parent_accuracy=fmean(bool(p and p.link.parent == g.link.parent) for g, p in pairs),
        relation_f1=macro_f1(
            [(g.link.relation, p.link.relation if p else Relation.NONE) for g, p in pairs]
        ),
        edit_distance=_edit_distance(gold, predicted),
    )


def mean(scores: Iterable[Scores]) -> Scores:
    return Scores(*map(fmean, zip(*map(astuple, scores), strict=True)))


def score(gold: Sequence[Discussion], predicted: Sequence[Discussion]) -> Report:
    """Pair threads by id and average over those that pair."""
    references = {d.thread.id: d.shown for d in gold if can_score(d.graph)}
    candidates = {d.thread.id: d.graph for d in predicted if d.graph}
    if not references:
        raise MootmapError("the gold file holds no graph")
    if not candidates:
        raise MootmapError("the predicted file holds no graph; parse it first")
    # The papers' text form has no ids: its reader names a thread for its topic.
    for i, reference in references.items():
        by_topic = (
            [
                c
                for name, c in candidates.items()
                if c.topic == reference.topic and content_id(c.topic) in (name, i)
            ]
            if i not in candidates
            else []
        )
        if len(by_topic) == 1:
            candidates[i] = by_topic[0]
    paired = [i for i in references if i in candidates]
    if not paired:
        raise MootmapError(
            f"no thread id is in both (gold has {next(iter(references))!r}, the other "
            f"{next(iter(candidates))!r})"
        )
    for i in paired:
        if candidates[i].nodes and references[i].nodes.keys().isdisjoint(candidates[i].nodes):
            raise MootmapError(f"thread {i!r} has no comment id in common between the two")
    notes = [caveat for i in paired for caveat in candidates[i].caveats]
    if any(node.link_review for i in paired for node in candidates[i].nodes.values()):
        notes.append("The scored graphs include people's corrections.")
    if any(candidates[i].is_reshaped or references[i].is_reshaped for i in paired):
        notes.append(RESHAPED)
    if missing := len(references) - len(paired):
        notes.append(
            f"No prediction for {counted(missing, 'gold thread')}; the means leave those out."
        )
    threads = {i: compare(references[i], candidates[i]) for i in paired}
    return Report(mean(threads.values()), threads, tuple(dict.fromkeys(notes)))


def differences(gold: Graph, graph: Graph) -> dict[str, str]:
    """The nodes whose link is not the gold one, and whether "parent" or "relation" differs."""
    found = {}
    for node in by_comment(graph).nodes.values():
        reference = gold.nodes.get(node.id) if node.id in graph.nodes else None
        if not reference or (node.id in gold.set_aside and node.id in graph.set_aside):
            continue
        if (
            reference.link.parent != node.link.parent
            and reference.link.relation is not Relation.NONE
        ):
            found[node.id] = "parent"
        elif reference.link.relation != node.link.relation:
            found[node.id] = "relation"
    return found


def macro_f1(pairs: Sequence[tuple[Hashable, Hashable]]) -> float:
    """Over the classes that occur on either side."""
    occurrences = Counter(label for pair in pairs for label in pair)
    hits = Counter(truth for truth, guess in pairs if truth == guess)
    return fmean(2 * hits[label] / count for label, count in occurrences.items())


def _position_f1(gold: Graph, predicted: Graph) -> float:
    """A path is shared when its first step is, and its parent's path is."""
    shared = {TOPIC}
    for node in gold.descendants():
        other = predicted.nodes.get(node.id)
        if other and other.link.parent == node.link.parent and node.link.parent in shared:
            shared.add(node.id)
    return 2 * len(shared) / (len(gold.nodes) + len(predicted.nodes) + 2)


def _edit_distance(gold: Graph, predicted: Graph) -> int:
    """A missing node costs itself and its edge; a moved edge is deleted and inserted."""
    distance = 2 * len(gold.nodes.keys() ^ predicted.nodes.keys())
    for node_id in gold.nodes.keys() & predicted.nodes.keys():
        first, second = gold.nodes[node_id].link, predicted.nodes[node_id].link
        distance += 2 if first.parent != second.parent else first.relation != second.relation
    return distance


@lru_cache(maxsize=4096)
def rouge2(reference: str, candidate: str) -> float:
    return float(_rouge_scorer().score(reference, candidate)["rouge2"].fmeasure)


@cache
def _rouge_scorer() -> Any:
    from rouge_score import rouge_scorer, tokenizers  # Slow to import.

    class WordTokenizer:
        """rouge-score's own tokens, remembered by word, since stemming is slow."""

        _tokens = staticmethod(
            lru_cache(maxsize=100_000)(tokenizers.DefaultTokenizer(True).tokenize)
        )

        def tokenize(self, text: str) -> list[str]:
            return [token for word in text.split() for token in self._tokens(word)]

    return rouge_scorer.RougeScorer(["rouge2"], tokenizer=WordTokenizer())
