"""What a parse is given, and what it reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mootmap.core.graph import Graph, Node
from mootmap.core.progress import Notice, Progress
from mootmap.core.thread import Thread


@dataclass(frozen=True)
class Options:
    model: str | Path | None = None
    """A GGUF file, a model folder or a name on Hugging Face. None is the default model."""
    parents: Literal["auto", "infer", "topic"] = "auto"
    """Follow reply links, ignore them, or make every comment top level."""
    keep_all: bool = False
    """Never set a comment aside."""
    summaries: bool = True
    offline: bool = False


@dataclass(frozen=True)
class Task:
    thread: Thread
    fixed_parents: Mapping[str, str] = field(default_factory=dict)
    """People's decisions, around which the other parents are ranked."""
    unfinished: Graph | None = None
    """An interrupted parse, to be resumed if this one is the same."""


@dataclass(frozen=True)
class Tree:
    """A thread's first event: every node has its parent."""

    thread: str
    graph: Graph


@dataclass(frozen=True)
class Filled:
    """Nodes that have gained a relation or a summary."""

    thread: str
    nodes: tuple[Node, ...]


@dataclass(frozen=True)
class Focus:
    """Sent to a running parse: finish these nodes, then this thread, first."""

    thread: str
    nodes: frozenset[str]


Event = Tree | Filled | Progress | Notice


def run(tasks: Sequence[Task], options: Options) -> Iterator[Event]:
    """The function to hand to a Job, so that only the child process loads the engine."""
    from mootmap.core.engines import staged

    return staged.parse(tasks, options)
