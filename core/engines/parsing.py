"""What a parse is given, and what it reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mootmap.core.errors import ModelError
from mootmap.core.graph import Graph, Node
from mootmap.core.models import versions
from mootmap.core.models.versions import END_TO_END, STAGED, Version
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
    engine: Literal["staged", "end-to-end"] | None = None
    """By default, the version's; end-to-end for a server; else staged."""
    version: str | None = None
    """A model version's id. None is the engine's default."""
    backend: Literal["llama.cpp", "transformers"] = "llama.cpp"
    """Of the end-to-end engine, unless there is a server."""
    server: str | None = None
    """The address of an OpenAI-compatible server. `model` is then a name there."""
    key: str | None = field(default=None, repr=False)
    """For the server. By default, MOOTMAP_API_KEY."""
    quality: bool = True
    """Score each comment's quality and relevance afterwards."""
    remembers: bool = False
    """Keep the encoder's verdicts on disk, so that learning from this parse is quick."""

    def chosen(self) -> tuple[str, Version | None]:
        """The engine and its model version."""
        named = versions.named(self.version) if self.version else None
        elsewhere = self.server or self.backend != "llama.cpp"
        engine = self.engine or (named.engine if named else END_TO_END if elsewhere else STAGED)
        if engine == STAGED and elsewhere:
            raise ModelError("a server and transformers run only the end-to-end engine")
        if named is versions.SHIPPED and engine == END_TO_END:
            return engine, None
        if named and named.engine != engine:
            raise ModelError(f"model version {named.id} is for the {named.engine} engine")
        has_own_model = engine == END_TO_END and (self.model or self.server)
        return engine, named or (None if has_own_model else versions.default(engine))


@dataclass(frozen=True)
class Task:
    thread: Thread
    fixed_parents: Mapping[str, str] = field(default_factory=dict)
    """People's decisions, around which the other parents are ranked."""
    unfinished: Graph | None = None
    """An interrupted parse, to be resumed if this one is the same."""
    summarised: Graph | None = None
    """A graph whose summaries are to be kept."""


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


SEEN = "The model was trained on this thread."
Event = Tree | Filled | Progress | Notice


def run(tasks: Sequence[Task], options: Options) -> Iterator[Event]:
    """The function to hand to a Job, so that only the child process loads the engine."""
    from mootmap.core.engines import end_to_end, staged

    engine, version = options.chosen()
    if engine == STAGED:
        return staged.parse(tasks, options, version or versions.SHIPPED)
    return end_to_end.parse(tasks, options, version)
