"""Adds threads to a project. What is there already always stays."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from sqlite_utils import Database

from mootmap.core import corrections
from mootmap.core.discussion import Discussion
from mootmap.core.edits import IMPORTED, EditLog, in_force
from mootmap.core.graph import Graph
from mootmap.core.reshaping import by_comment
from mootmap.core.store import tables
from mootmap.core.text import counted
from mootmap.core.thread import Comment, Thread


@dataclass
class Imported:
    threads: list[str] = field(default_factory=list)
    comments: int = 0
    corrections: int = 0
    comments_kept: int = 0
    corrections_kept: int = 0

    def __str__(self) -> str:
        parts = [f"New to this project: {counted(self.comments, 'comment')}."]
        if self.corrections:
            parts.append(f"Took {counted(self.corrections, 'correction')} from the file.")
        for number, noun in (
            (self.comments_kept, "comment"),
            (self.corrections_kept, "correction"),
        ):
            if number:
                parts.append(
                    f"The file differs in {counted(number, noun)}; the project kept its own."
                )
        return " ".join(parts)


@dataclass
class Importer:
    db: Database
    threads: dict[str, Thread]
    with_gold: set[str]
    with_prediction: set[str]
    log: EditLog
    assessed: Container[bytes]
    _result: Imported = field(default_factory=Imported)

    def add(self, discussions: Iterable[Discussion]) -> Imported:
        for discussion in discussions:
            thread_id = self._add_thread(discussion.thread)
            if discussion.graph:
                self._add_graph(thread_id, discussion.graph)
                self._add_corrections(thread_id, discussion.graph)
            keys = discussion.assessment_keys if discussion.assessments else {}
            scored = {
                k: discussion.assessments[i]
                for i, k in keys.items()
                if i in discussion.assessments and k not in self.assessed
            }
            tables.put_assessments(self.db, scored)
        return self._result

    def _add_thread(self, new: Thread) -> str:
        thread_id = _place_for(new, self.threads)
        stored = self.threads.get(thread_id) or replace(new, id=thread_id, comments=())
        added = tuple(c for c in new.comments if c.id not in stored.by_id)
        self.threads[thread_id] = replace(
            stored,
            comments=stored.comments + added,
            size_on_site=new.size_on_site or stored.size_on_site,
        )
        tables.add_thread(self.db, self.threads[thread_id])
        self._result.threads.append(thread_id)
        self._result.comments += len(added)
        self._result.comments_kept += sum(
            _differs(stored.by_id.get(c.id, c), c) for c in new.comments
        )
        return thread_id

    def _add_graph(self, thread_id: str, graph: Graph) -> None:
        is_gold = graph.model is None and all(n.link.relation for n in graph.nodes.values())
        present = self.with_gold if is_gold else self.with_prediction
        if thread_id in present:
            return
        if not is_gold:
            is_corrected = any(n.link_review or n.summary_review for n in graph.nodes.values())
            caveats = ("The imported graph already held corrections.",) * is_corrected
            graph = replace(graph, model=graph.model or IMPORTED, caveats=graph.caveats + caveats)
        kind = tables.GOLD if is_gold else tables.PREDICTION
        tables.add_graph(self.db, thread_id, kind, by_comment(graph))
        present.add(thread_id)

    def _add_corrections(self, thread_id: str, graph: Graph) -> None:
        here = (edit.change for edit in in_force(self.log.by_thread[thread_id]))
        decided = {(change.node, change.field): change.value for change in here}
        for action in corrections.recorded_in(graph):
            fresh = tuple(c for c in action.changes if (c.node, c.field) not in decided)
            edits = self.log.stamp(thread_id, replace(action, changes=fresh), IMPORTED)
            tables.add_edits(self.db, edits)
            self.log.extend(edits)
            self._result.corrections += len(fresh)
            self._result.corrections_kept += sum(
                decided.get((c.node, c.field), c.value) != c.value for c in action.changes
            )


def _differs(a: Comment, b: Comment) -> bool:
    """Votes and the like move between copies, and are no difference."""
    return (a.text, a.author, a.reply_to) != (b.text, b.author, b.reply_to)


def _place_for(new: Thread, threads: Mapping[str, Thread]) -> str:
    """The id of the stored copy of this thread, or else an unused one."""
    if new.named_after_file and new.id not in threads:
        for stored in threads.values():
            if len(new.comments) >= len(stored.comments) > 1 and is_copy(new, stored):
                return stored.id
    ids = (new.id if number == 1 else f"{new.id}-{number}" for number in count(1))
    return next(i for i in ids if i not in threads or is_copy(new, threads[i]))


def is_copy(new: Thread, stored: Thread) -> bool:
    """Files reuse ids such as "1", so the comments decide. A few may have been edited since."""
    if not new.comments or not stored.comments:
        return new.topic == stored.topic
    shared = [(c, stored.by_id[c.id]) for c in new.comments if c.id in stored.by_id]
    pairs = [(a, b) for a, b in shared if not a.is_blank and not b.is_blank]
    same = sum(
        a.text == b.text and (a.author == b.author or not a.author or not b.author)
        for a, b in pairs
    )
    # Two fetches of a long thread from its site may have few comments in common.
    is_from_site = bool(new.size_on_site) and (new.id, new.topic) == (stored.id, stored.topic)
    enough = 0 if is_from_site else min(10, 0.6 * min(len(new.comments), len(stored.comments)))
    return same >= 0.75 * len(pairs) and same + len(shared) - len(pairs) >= enough
