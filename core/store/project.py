"""Threads, predictions, edits and gold in one file. Every change is on disk before it shows."""

import getpass
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from sqlite_utils import Database

from mootmap.core import metrics
from mootmap.core.corrections.records import signed_off
from mootmap.core.discussion import Discussion
from mootmap.core.edits import RATED, Action, Change, Edit, EditLog, Field, Mode, Verb, latest
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import replacing
from mootmap.core.graph import Graph, Node
from mootmap.core.quality.assessment import Known
from mootmap.core.resolve import resolve
from mootmap.core.scoreboard import Scorable
from mootmap.core.store import schema, tables
from mootmap.core.store.importing import Imported, Importer
from mootmap.core.store.project_file import ProjectFile
from mootmap.core.store.tables import GOLD, PREDICTION, StoredGraph
from mootmap.core.teams.packet import PACKET, Packet, inattentive
from mootmap.core.text import has_words
from mootmap.core.thread import TOPIC, Thread


class Project:
    def __init__(
        self, path: Path | str, author: str | None = None, *, read_only: bool = False
    ) -> None:
        self.path = Path(path)
        self.author = author or getpass.getuser()
        self._file, self._writes = ProjectFile(self.path, read_only), not read_only
        try:
            self._load()
            self.author = self.packet.annotator if self.packet else self.author
            with self._file.transaction():  # So that a damaged edit is named now.
                for thread_id in {edit.thread for edit in self.log.edits}:
                    _ = self.view(thread_id).texts
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: Path | str, discussions: Sequence[Discussion], author: str | None = None
    ) -> Self:
        """The file appears whole or not at all, and never over another."""
        path = Path(path)
        with naming(path):
            if not discussions:
                raise MootmapError("a project needs at least one thread")
            if path.exists():
                raise MootmapError("it exists already")
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                schema.create(scratch)
                with cls(scratch, author) as project:
                    project.add(discussions)
        return cls(path, author)

    def _load(self) -> None:
        with self._file.transaction() as db:
            self.threads: dict[str, Thread] = tables.threads(db)
            self._settings = tables.settings(db)
            self.packet = Packet.read(self.setting(PACKET))
            self.log = EditLog(tables.edits(db), self.packet.clock if self.packet else 0)
            stored = tables.graphs(db)
            self.assessments = tables.assessments(db)
            tables.check(self.threads, stored, self.log.edits)
            self.inattentive = inattentive(self.log.edits)
            self._imported_gold = {s.thread: s.graph for s in stored if s.kind == GOLD}
            self.gold: dict[str, Graph] = {}
            for thread_id in self.threads:
                self._find_gold(thread_id)
        self._predictions: defaultdict[str, list[StoredGraph]] = defaultdict(list)
        self._filling: set[str] = set()
        self._views: dict[str, Discussion] = {}
        for entry in stored:
            if entry.kind == PREDICTION:
                self._predictions[entry.thread].append(entry)

    def _find_gold(self, thread_id: str) -> None:
        signature = latest(self.log.by_thread[thread_id], Field.GOLD).get(TOPIC)
        if gold := signed_off(signature) if signature else self._imported_gold.get(thread_id):
            self.gold[thread_id] = gold
        else:
            self.gold.pop(thread_id, None)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save_copy(self, path: Path | str) -> None:
        self._file.copy_to(Path(path))

    def setting(self, key: str) -> str:
        return self._settings.get(key, "")

    def change_setting(self, key: str, value: str) -> None:
        with self._file.transaction() as db:
            tables.put_setting(db, key, value)
        self._settings[key] = value

    @property
    def is_blind(self) -> bool:
        """The author sees neither prediction nor gold, but only what they decided themselves."""
        return self._writes and (self.is_locked_blind or bool(self.setting(f"blind/{self.author}")))

    @property
    def is_locked_blind(self) -> bool:
        return bool(self.packet and self.packet.is_blind)

    def set_blind(self, on: bool) -> None:
        if self.is_locked_blind and not on:
            raise MootmapError("This packet was handed out with blind mode locked on.")
        self.change_setting(f"blind/{self.author}", "on" * on)
        self._views.clear()

    # Reading

    def visible_edits(self, thread_id: str) -> list[Edit]:
        edits = self.log.by_thread[thread_id]
        if not self.is_blind:
            ignored = self.inattentive - {self.author}
            return (
                [e for e in edits if e.author not in ignored or e.change.field not in RATED]
                if ignored
                else edits
            )
        return [
            e
            for e in edits
            if e.change.field in (Field.TOPIC, Field.ACTION)
            or (e.author == self.author and (e.mode is not Mode.BULK or e.change.verb is Verb.SET))
        ]

    def predictions(self, thread_id: str) -> list[Graph]:
        """The latest whole one of each model version."""
        graphs = (entry.graph for entry in self._predictions[thread_id])
        return list({graph.model: graph for graph in graphs if graph.is_complete}.values())

    def prediction(self, thread_id: str) -> Graph | None:
        """The one being filled in; else the latest whole graph, so a cancel costs nothing."""
        graphs = [entry.graph for entry in self._predictions[thread_id]][::-1]
        whole = [] if thread_id in self._filling else [g for g in graphs if g.is_complete]
        partial = (
            graphs if thread_id in self._filling or thread_id not in self._imported_gold else []
        )
        return next(iter(whole or partial), None)

    def is_parsed(self, thread_id: str) -> bool:
        prediction = self.prediction(thread_id)
        return bool(prediction and self._covering(thread_id, prediction).is_complete)

    def unfinished_prediction(self, thread_id: str) -> Graph | None:
        entries = self._predictions[thread_id]
        return entries[-1].graph if entries and not entries[-1].graph.is_complete else None

    def base(self, thread_id: str) -> Graph:
        """What edits are laid over: the prediction, or before a parse the imported gold."""
        graph = self.prediction(thread_id) or self._imported_gold.get(thread_id)
        return self._covering(thread_id, None if self.is_blind else graph)

    def view(self, thread_id: str) -> Discussion:
        """What a person sees."""
        if thread_id not in self._views:
            graph = resolve(self.base(thread_id), self.visible_edits(thread_id))
            view = Discussion(self.threads[thread_id], graph)
            self._views[thread_id] = view.assessed_by({} if self.is_blind else self.assessments)
        return self._views[thread_id]

    def graph(self, thread_id: str) -> Graph:
        return self.view(thread_id).shown

    def discussion(self, thread_id: str) -> Discussion:
        graph = self.graph(thread_id)
        thread = replace(self.threads[thread_id], topic=graph.topic)
        is_judged = any(
            node.link.relation
            or node.summary
            or node.note
            or node.flagged
            or node.pinned
            or node.sources
            or node.claim
            or node.ratings != (None, None)
            for node in graph.nodes.values()
        )
        return Discussion(
            thread, graph if is_judged else None, (), self.view(thread_id).assessments
        )

    def discussions(self) -> list[Discussion]:
        return [self.discussion(thread_id) for thread_id in self.threads]

    def scorable(self) -> list[Scorable]:
        return [
            Scorable(i, gold, self._covering(i, prediction), tuple(self.log.by_thread[i]))
            for i, gold in self.gold.items()
            if (prediction := self.prediction(i))
            and prediction.is_complete
            and metrics.can_score(gold)
        ]

    def search(self, query: str) -> dict[str, list[str]]:
        """For each thread that matches, the nodes that do."""
        found = {i: self.view(i).search(query) for i in self.threads}
        return {
            i: hits for i, hits in found.items() if hits or has_words(query, self.graph(i).topic)
        }

    def _covering(self, thread_id: str, graph: Graph | None) -> Graph:
        """The graph, with unjudged nodes for the comments that were imported after it."""
        thread = self.threads[thread_id]
        if graph and len(graph.nodes) == len(thread.comments) and graph.topic == thread.topic:
            return graph
        unparsed = Graph.unparsed(thread)
        return (
            replace(graph, topic=thread.topic, nodes={**unparsed.nodes, **graph.nodes})
            if graph
            else unparsed
        )

    # Importing

    def add(self, discussions: Iterable[Discussion]) -> Imported:
        """Add threads, or what is new in threads that are here already."""
        with self.rewriting() as db:
            predicted = {i for i in self.threads if self._predictions[i]}
            importer = Importer(
                db,
                dict(self.threads),
                set(self._imported_gold),
                predicted,
                EditLog(self.log.edits, self.log.clock),
                self.assessments,
            )
            return importer.add(discussions)

    @contextmanager
    def rewriting(self) -> Iterator[Database]:
        """One transaction on the tables, after which the project is read again."""
        with self._file.transaction() as db:
            yield db
        filling = self._filling
        self._load()
        self._filling = filling

    def stored_graphs(self, thread_id: str) -> dict[str, Graph]:
        """Its prediction and its imported gold, by kind."""
        graphs = {PREDICTION: self.prediction(thread_id), GOLD: self._imported_gold.get(thread_id)}
        return {kind: graph for kind, graph in graphs.items() if graph}

    # Predicting

    def start_prediction(self, thread_id: str, graph: Graph) -> None:
        self.add_predictions({thread_id: graph})
        self._filling.add(thread_id)

    def add_predictions(self, graphs: Mapping[str, Graph]) -> None:
        """All at once. Of the earlier ones, each model version's latest whole one is kept."""
        stored = {}
        with self._file.transaction() as db:
            for i, graph in graphs.items():
                whole = {e.graph.model: e for e in self._predictions[i] if e.graph.is_complete}
                kept = sorted(whole.values(), key=lambda entry: entry.row)
                for row in {e.row for e in self._predictions[i]} - {e.row for e in kept}:
                    tables.delete_graph(db, row)
                stored[i] = [*kept, tables.add_graph(db, i, PREDICTION, graph)]
        self._predictions |= stored
        for i in graphs:
            self._views.pop(i, None)

    def fill_prediction(self, thread_id: str, nodes: Sequence[Node]) -> None:
        latest = self._predictions[thread_id][-1]
        with self._file.transaction() as db:
            tables.put_nodes(db, latest.row, nodes)
        self._predictions[thread_id][-1] = replace(latest, graph=latest.graph.with_nodes(nodes))
        self._views.pop(thread_id, None)

    def stop_predicting(self) -> None:
        for thread_id in self._filling:
            self._views.pop(thread_id, None)
        self._filling.clear()

    # Assessing

    def add_assessments(self, known: Known) -> list[str]:
        """Returns the threads whose views have changed."""
        with self._file.transaction() as db:
            tables.put_assessments(db, known)
        self.assessments |= known
        changed = {
            i: view.assessed_by(self.assessments)
            for i, view in self._views.items()
            if not self.is_blind and not known.keys().isdisjoint(view.assessment_keys.values())
        }
        self._views |= changed
        return list(changed)

    @property
    def scorer_adjustment(self) -> list[float]:
        return list(json.loads(self.setting("scorer") or "[]"))

    def adjust_scorer(self, adjustment: Sequence[float]) -> None:
        """The old scorer's scores go with it."""
        if list(adjustment) != self.scorer_adjustment:
            with self.rewriting() as db:
                tables.put_setting(db, "scorer", json.dumps(adjustment))
                db.execute("DELETE FROM assessments")

    # Editing

    def apply(self, thread_id: str, action: Action) -> None:
        """The one road for every edit: one transaction, one undo step."""
        if self.packet and any(c.field in (Field.GOLD, Field.TOPIC) for c in action.changes):
            raise MootmapError("The topic and the gold are the lead’s to set, not a packet’s.")
        if self.is_blind and action.mode is Mode.ASSISTED:
            action = replace(action, mode=Mode.BLIND)
        if edits := self.log.stamp(thread_id, action, self.author):
            with self._file.transaction() as db:
                tables.add_edits(db, edits)
            self.log.extend(edits)
            self._views.pop(thread_id, None)
            if action.changes[0].field in (Field.GOLD, Field.ACTION):
                self._find_gold(thread_id)

    def add_edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """Other people's. Returns those that were new."""
        known = {edit.id for edit in self.log.edits}
        if new := [edit for edit in edits if edit.id not in known]:
            with self._file.transaction() as db:
                tables.add_edits(db, new)
            self.log = EditLog([*self.log.edits, *new], self.log.clock)
            self.inattentive = inattentive(self.log.edits)
            self._views.clear()
            for thread_id in {edit.thread for edit in new}:
                self._find_gold(thread_id)
        return new

    @property
    def next_undo(self) -> Edit | None:
        return self.log.next_undo(self.author)

    @property
    def next_redo(self) -> Edit | None:
        return self.log.next_redo(self.author)

    def undo(self) -> Edit | None:
        """Retract this author's last action. Returns an edit of it, to show where it was."""
        return self._revisit(self.next_undo, Verb.RETRACT, "Undo")

    def redo(self) -> Edit | None:
        return self._revisit(self.next_redo, Verb.RESTORE, "Redo")

    def _revisit(self, edit: Edit | None, verb: Verb, title: str) -> Edit | None:
        if edit:
            change = Change(edit.change.node, verb, Field.ACTION, {"action": edit.action})
            self.apply(edit.thread, Action(title, (change,), edit.mode))
        return edit
