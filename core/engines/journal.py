"""What a parse outside a project has finished so far, so that running it again resumes."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from time import time

from mootmap.core.engines.parsing import Filled, Options
from mootmap.core.errors import naming
from mootmap.core.files import home
from mootmap.core.graph import Graph, Link, Node, Relation
from mootmap.core.thread import Thread

KEPT_SECONDS = 7 * 24 * 3600


class Journal:
    def __init__(self, threads: Sequence[Thread], options: Options) -> None:
        digest = sha256(ascii((threads, options.parents, options.keep_all)).encode()).hexdigest()
        with naming("the folder for unfinished parses"):
            self._path = home("unfinished") / f"{digest[:24]}.jsonl"
            for other in self._path.parent.iterdir():
                with suppress(FileNotFoundError):  # Another parse may have just finished.
                    if other.stat().st_mtime < time() - KEPT_SECONDS:
                        other.unlink()
        self._topics = {thread.id: thread.topic for thread in threads}

    def unfinished(self) -> dict[str, Graph]:
        """For each thread, the nodes that the model used last had filled in."""
        nodes: defaultdict[tuple[str, str], dict[str, Node]] = defaultdict(dict)
        for line in self._path.read_bytes().split(b"\n") if self._path.exists() else ():
            with suppress(ValueError):  # The line that was being written at the interruption.
                thread, model, i, parent, relation, confidence, summary, quoted = json.loads(line)
                link = Link(parent, Relation(relation))
                nodes[thread, model][i] = Node(
                    i, link, summary, quoted, relation_confidence=confidence
                )
        return {t: Graph(self._topics[t], filled, model) for (t, model), filled in nodes.items()}

    def add(self, event: Filled, model: str | None) -> None:
        with naming(self._path), self._path.open("a") as file:
            for n in event.nodes:
                link = n.link.parent, n.link.relation, n.relation_confidence
                file.write(
                    "\n" + json.dumps([event.thread, model, n.id, *link, n.summary, n.quoted])
                )

    def finish(self) -> None:
        self._path.unlink(missing_ok=True)
