"""Shares a project's threads among people, as a file for each."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from pathlib import Path

from mootmap.core.edits import IMPORTED, Edit, Field
from mootmap.core.errors import MootmapError, naming
from mootmap.core.progress import OnProgress
from mootmap.core.store import schema, tables
from mootmap.core.store.project import Project
from mootmap.core.store.project_file import ProjectFile
from mootmap.core.teams.methods import INDEPENDENT
from mootmap.core.teams.packet import PACKET, Packet
from mootmap.core.text import one_line
from mootmap.core.thread import content_id, unused_id

Plan = dict[str, list[str]]
"""Each person's threads."""
TEAM = "team"
SHARED_SETTINGS = ("guidance", "topics", "scorer")


@dataclass(frozen=True)
class Terms:
    overlap: float = 0.2
    """The share of the threads that go to several people."""
    raters: int = 2
    """How many people each of those goes to."""
    blind: bool = False
    checks: bool = False


def team(project: Project) -> Plan:
    """All that has been handed out."""
    return dict(json.loads(project.setting(TEAM) or "{}"))


def plan(
    project: Project, people: Sequence[str], terms: Terms, threads: Sequence[str] = ()
) -> Plan:
    """Everyone gets about as many comments, and shares threads with as many others as may be."""
    names = _names([people] if isinstance(people, str) else people, team(project))
    for missing in set(threads) - project.threads.keys():
        raise MootmapError(f"the project has no thread {missing!r}")
    if not 0 <= terms.overlap <= 1 or terms.raters < 2:
        raise MootmapError("the overlap is from 0 to 100%, among at least two people")
    ids = sorted(set(threads or project.threads), key=content_id)
    shared = set(ids[: max(round(terms.overlap * len(ids)), terms.overlap > 0)])
    size = {i: len(project.threads[i].comments) for i in ids}
    given: dict[str, set[str]] = {name: set() for name in names}
    load: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    for i in sorted(ids, key=lambda i: (i not in shared, -size[i])):
        chosen: list[str] = []
        for _ in range(min(terms.raters, len(names)) if i in shared else 1):
            others = (name for name in names if name not in chosen)
            chosen.append(min(others, key=lambda n: (load[n], sum(together[n, c] for c in chosen))))
            given[chosen[-1]].add(i)
            load[chosen[-1]] += size[i]
        together.update(permutations(chosen, 2))
    for idle in (name for name in names if not given[name]):
        raise MootmapError(
            f"no thread is left for {idle}; share more threads, or each among more people"
        )
    return {name: [i for i in project.threads if i in given[name]] for name in names}


def hand_out(
    project: Project,
    people: Sequence[str],
    folder: Path | str,
    terms: Terms | None = None,
    threads: Sequence[str] = (),
    wait: Callable[[Callable[[OnProgress], list[Path]]], list[Path]] = lambda work: work(
        lambda _: None
    ),
) -> list[Path]:
    """No file is ever replaced, since it may hold someone's work. `wait` runs the writing."""
    if project.packet:
        raise MootmapError("Packets are handed out from the lead’s project, not from a packet.")
    chosen, earlier = terms or Terms(), team(project)
    shares = plan(project, people, chosen, threads)
    paths = wait(partial(_write_all, project, shares, chosen, Path(folder)))
    every = {name: list(dict.fromkeys(earlier.get(name, []) + ids)) for name, ids in shares.items()}
    project.change_setting(TEAM, json.dumps(earlier | every))
    return paths


def _write_all(
    project: Project, shares: Plan, terms: Terms, folder: Path, report: OnProgress
) -> list[Path]:
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
            drafts = {name: Path(scratch, str(place)) for place, name in enumerate(shares)}
            for done, (name, draft) in enumerate(drafts.items(), 1):
                _write(
                    project,
                    Packet(name, terms.blind, terms.checks, project.log.clock),
                    shares[name],
                    draft,
                )
                report(done / len(drafts))
            stem = project.path.stem[:40]
            return [
                d.rename(_unused(folder, f"{stem} for {name[:30]}")) for name, d in drafts.items()
            ]


def _unused(folder: Path, name: str) -> Path:
    """Also where letter case does not tell files apart."""
    name = re.sub(r"[^\w ]+", "_", name)
    taken = {file.stem.casefold() for file in folder.iterdir()}
    number = unused_id(name.casefold(), taken).removeprefix(name.casefold())
    return folder / f"{name}{number}{schema.SUFFIX}"


def _names(people: Sequence[str], known: Plan) -> list[str]:
    """Someone who has had a packet keeps the spelling that it had."""
    spellings = {name.casefold(): name for name in known}
    names = [spellings.get(n.casefold(), n) for n in map(one_line, people) if n]
    if not names or IMPORTED in names:
        raise MootmapError("name the people who get a packet")
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise MootmapError(f"two people are called {name!r}; tell them apart")
    return names


def _write(project: Project, packet: Packet, thread_ids: list[str], path: Path) -> None:
    """With no gold and nobody else's decisions. A blind one has no prediction either."""
    schema.create(path)
    file = ProjectFile(path, read_only=False)
    try:
        with file.transaction() as db:
            tables.put_setting(db, PACKET, str(packet))
            for key in SHARED_SETTINGS:
                tables.put_setting(db, key, project.setting(key))
            for i in thread_ids:
                tables.add_thread(db, project.threads[i])
                tables.add_edits(db, _own_and_topic(project.log.by_thread[i], packet.annotator))
                if not packet.is_blind and (prediction := project.prediction(i)):
                    tables.add_graph(db, i, tables.PREDICTION, prediction)
                    keys = project.assessments.keys() & project.view(i).assessment_keys.values()
                    tables.put_assessments(db, {key: project.assessments[key] for key in keys})
    finally:
        file.close()


def _own_and_topic(edits: list[Edit], annotator: str) -> list[Edit]:
    kept = {
        e.action
        for e in edits
        if e.change.field is Field.TOPIC
        or (e.author == annotator and e.mode in INDEPENDENT and e.change.field is not Field.GOLD)
    }
    return [e for e in edits if e.change.value.get("action", e.action) in kept]
