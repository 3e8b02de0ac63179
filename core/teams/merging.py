"""Takes other people's edits into a project. It is a set union, so repeating it changes nothing."""

from collections import Counter
from pathlib import Path

from mootmap.core.edits import Edit, in_force
from mootmap.core.errors import MootmapError, naming
from mootmap.core.store import tables
from mootmap.core.store.importing import is_copy
from mootmap.core.store.project import Project
from mootmap.core.text import counted


def merge(project: Project, path: Path | str) -> str:
    """From a packet, or from a copy of the project. Returns an account of what was new."""
    return take(project, read(Path(path)))


def read(path: Path) -> Project:
    with Project(path, read_only=True) as other:
        return other


def take(project: Project, other: Project) -> str:
    with naming(other.path):
        if project.packet:
            raise MootmapError("work is merged into the lead’s project, not into a packet")
        common = [i for i in other.threads if i in project.threads]
        if not common or not all(is_copy(other.threads[i], project.threads[i]) for i in common):
            raise MootmapError("it is not a packet or a copy of this project: the threads differ")
    grown = [
        thread
        for i, thread in other.threads.items()
        if i not in project.threads or thread.by_id.keys() - project.threads[i].by_id.keys()
    ]
    if grown:
        with project.rewriting() as db:
            for thread in grown:
                tables.add_thread(db, thread)
                graphs = {} if thread.id in project.threads else other.stored_graphs(thread.id)
                for kind, graph in graphs.items():
                    tables.add_graph(db, thread.id, kind, graph)
    clashes = _clashes(project.log.edits, other.log.edits)
    new = project.add_edits(other.log.edits)
    parts = [f"{counted(n, 'edit')} by {who}" for who, n in Counter(e.author for e in new).items()]
    parts += [f"comments in {counted(len(grown), 'thread')}"] * bool(grown)
    remark = (
        f" Both files have {counted(clashes, 'decision')} made differently under one name, so only "
        "the later shows. If two people made them, each should set a name of their own."
    )
    return f"{other.path.name}: {', '.join(parts) or 'nothing new'}." + remark * bool(clashes)


def _clashes(ours: list[Edit], theirs: list[Edit]) -> int:
    shared = {edit.id for edit in ours} & {edit.id for edit in theirs}
    mine, yours = (
        {
            (e.author, e.thread, e.change.node, e.change.field): e.change.value
            for e in in_force(edits)
            if e.id not in shared
        }
        for edits in (ours, theirs)
    )
    return sum(mine[key] != yours[key] for key in mine.keys() & yours.keys())
