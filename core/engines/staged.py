"""The staged engine: every thread's tree first, then relations and summaries a batch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nsmallest
from typing import TYPE_CHECKING

from mootmap.core import jobs
from mootmap.core.engines import relations, summaries
from mootmap.core.engines.draft import draft
from mootmap.core.engines.judges import ChatJudge, EncoderJudge, Judge
from mootmap.core.engines.language import foreign_comments
from mootmap.core.engines.parents import Ranker
from mootmap.core.engines.parsing import SEEN, Event, Filled, Focus, Options, Task, Tree
from mootmap.core.engines.quoting import with_quotations_marked
from mootmap.core.engines.verdicts import RememberingJudge
from mootmap.core.graph import Graph, Link, Node
from mootmap.core.models import catalog
from mootmap.core.models.versions import ENCODER, SHIPPED, SUMMARIES, Version
from mootmap.core.progress import Notice, Progress
from mootmap.core.text import counted
from mootmap.core.thread import Thread

if TYPE_CHECKING:
    from mootmap.core.models.llama import Llama

BATCH = 24
DOUBTFUL = 0.34
"""The confidence of a relation that the model had no means to judge."""
NOT_ENGLISH = (
    "Some comments do not seem to be in English, the only language of the default model. They are "
    "quoted, not summarised, and their relations are guesses. A multilingual GGUF model can be "
    "chosen instead."
)
NO_ENCODER = (
    "The trained relation model is not installed, so the chosen model judged the relations from a "
    "prompt, which a small model does poorly. One parse with the default model installs it."
)


@dataclass
class _Work:
    thread: Thread
    tree: Graph
    nodes: dict[str, Node]
    foreign: set[str]
    mood: relations.Mood | None = None

    def update(self, node: Node) -> Filled:
        self.nodes[node.id] = node
        return Filled(self.thread.id, (node,))


_Item = tuple[_Work, str]


def parse(tasks: Sequence[Task], options: Options, version: Version) -> Iterator[Event]:
    models = catalog.Models.chosen(options.model)
    yield from models.prepare(options.offline)
    stages = _Stages(models, options, version)
    pending: list[_Item] = []
    resumed = False
    for task in tasks:
        work = stages.begin(task)
        resumed |= work.nodes != work.tree.nodes
        yield Tree(task.thread.id, replace(work.tree, nodes=work.nodes))
        pending += [(work, i) for i, node in work.nodes.items() if not node.is_complete]
    if version is not SHIPPED and not options.version:
        yield Notice(f"Using the retrained model version {version.id}.")
    if resumed:
        yield Notice(f"Resuming an interrupted parse: {counted(len(pending), 'comment')} left.")
    if not catalog.has_encoder():
        yield Notice(NO_ENCODER)
    if models.is_default and any(i in work.foreign for work, i in pending):
        yield Notice(NOT_ENGLISH)
    done, total, focus = 0, 2 * len(pending), Focus("", frozenset())
    while pending:
        while not jobs.inbox.empty():
            focus = jobs.inbox.get()
        batch = nsmallest(BATCH, pending, key=lambda item: _distance(item, focus))
        for stage in (stages.judge, stages.summarise):
            for step, filled in enumerate(stage(batch), done + 1):
                yield filled
                yield Progress("Parsing", step, total)
            done += len(batch)
        pending = [(work, i) for work, i in pending if not work.nodes[i].is_complete]
    yield Progress("Parsing", 1, 1)


def _distance(item: _Item, focus: Focus) -> int:
    work, node_id = item
    return 2 if work.thread.id != focus.thread else node_id not in focus.nodes


class _Stages:
    """Each model loads when it is first needed."""

    def __init__(self, models: catalog.Models, options: Options, version: Version) -> None:
        self._models, self._options, self._weights = models, options, version
        self._ranker = Ranker.of(version)
        weights = catalog.weights_version() if version is SHIPPED else version.id
        settings = [
            models.name,
            f"staged {weights}" if catalog.has_encoder() else "staged, prompted",
            *["keep all"] * options.keep_all,
            *["no summaries"] * (not options.summaries),
        ]
        self._version = ", ".join(settings)

    @cached_property
    def _writer(self) -> "Llama":
        from mootmap.core.models.llama import Llama

        return Llama(self._models.gguf)

    @cached_property
    def _encoder(self) -> Judge | None:
        adapter = self._weights.file(ENCODER)
        if not catalog.has_encoder():
            return None
        return (
            RememberingJudge(adapter)
            if self._options.remembers
            else EncoderJudge(catalog.built_encoder(adapter))
        )

    @cached_property
    def _prompted(self) -> Judge:
        return ChatJudge(self._writer)

    @cached_property
    def _summariser(self) -> summaries.Summariser:
        return summaries.Summariser(self._writer, self._encoder, self._weights.file(SUMMARIES))

    def begin(self, task: Task) -> _Work:
        thread = with_quotations_marked(task.thread)
        tree = draft(replace(task, thread=thread), self._options, self._ranker)
        trained = (SEEN,) * self._weights.has_seen(task.thread)
        tree = replace(tree, model=self._version, caveats=tree.caveats + trained)
        if kept := task.summarised:
            same = (kept.nodes[i] for i in kept.nodes.keys() & tree.nodes.keys())
            tree = tree.with_nodes(
                replace(tree.nodes[n.id], summary=n.summary, quoted=n.quoted) for n in same
            )
        nodes = dict(tree.nodes)
        if (earlier := task.unfinished) and (earlier.model, earlier.topic) == (
            tree.model,
            tree.topic,
        ):
            nodes |= {
                i: replace(
                    n,
                    parent_confidence=nodes[i].parent_confidence,
                    alternatives=nodes[i].alternatives,
                )
                for i, n in earlier.nodes.items()
                if n.link.parent == nodes[i].link.parent
            }
        return _Work(thread, tree, nodes, foreign_comments(thread))

    def judge(self, batch: list[_Item]) -> Iterator[Filled]:
        groups: dict[Judge, list[_Item]] = {}
        for work, i in batch:
            if not work.nodes[i].link.relation:
                own_model_reads_it = i in work.foreign and not self._models.is_default
                groups.setdefault(
                    self._prompted if own_model_reads_it else self._encoder or self._prompted, []
                ).append((work, i))
        for judge, items in groups.items():
            for work, _ in items:
                if not work.mood and judge is self._encoder:
                    work.mood = relations.mood_of(work.thread, work.tree, judge)
            questions = [
                relations.question(w.thread, w.tree, i, w.mood or relations.Mood())
                for w, i in items
            ]
            verdicts = judge([(asked.comment, asked.target) for asked in questions])
            for (work, i), asked, verdict in zip(items, questions, verdicts, strict=True):
                unreadable = self._is_unreadable(work, i)
                relation, confidence = relations.decide(
                    asked,
                    verdict,
                    self._weights.head("relations"),
                    self._options.keep_all or unreadable,
                )
                link = Link(work.nodes[i].link.parent, relation)
                yield work.update(
                    replace(
                        work.nodes[i],
                        link=link,
                        relation_confidence=DOUBTFUL if unreadable else round(confidence, 3),
                    )
                )

    def summarise(self, batch: list[_Item]) -> Iterator[Filled]:
        def filled(work: _Work, node_id: str, summary: summaries.Summary) -> Filled:
            return work.update(
                replace(work.nodes[node_id], summary=summary.text, quoted=summary.quoted)
            )

        long = []
        for work, i in batch:
            text = work.thread.by_id[i].text
            if work.nodes[i].summary is not None:
                continue
            if not self._options.summaries:
                yield filled(work, i, summaries.Summary("", quoted=False))
            elif summaries.needs_model(text) and not self._is_unreadable(work, i):
                long.append((work, i))
            else:
                yield filled(work, i, summaries.quotation(text, work.thread.topic))
        if long:
            for place, summary in self._summariser(
                [(w.thread.by_id[i].text, w.thread.topic) for w, i in long]
            ):
                yield filled(*long[place], summary)

    def _is_unreadable(self, work: _Work, node_id: str) -> bool:
        return self._models.is_default and node_id in work.foreign
