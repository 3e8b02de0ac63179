"""What the models make of one text under one topic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b

from mootmap.core.graph import Graph, Span
from mootmap.core.thread import Thread

OFF_TOPIC_RELEVANCE, OFF_TOPIC_WORDS = 0.1, 12
"""A shorter comment, such as "I agree with you", leans on its parent and is never flagged."""


@dataclass(frozen=True, slots=True)
class Subject:
    topic: str
    text: str
    claim: Span | None = None
    """Where a person marked it. Otherwise it is found by `parts.split`."""


@dataclass(frozen=True, slots=True)
class Assessment:
    argument: float
    analysis: float | None
    """None where there is none."""
    relevance: float
    is_off_topic: bool = False
    meaning: bytes = field(default=b"", repr=False, compare=False)
    """The text's embedding in 8 bits. Exports leave it out."""

    @property
    def quality(self) -> float:
        """A bare claim is its own analysis, or it would outrank every reasoned one."""
        return self.argument * (self.argument if self.analysis is None else self.analysis)

    def scores(self) -> dict[str, float | bool | None]:
        """Under the names that exports use."""
        return {
            "quality": round(self.quality, 4),
            "argument_quality": self.argument,
            "analysis_quality": self.analysis,
            "relevance": self.relevance,
            "off_topic": self.is_off_topic,
        }


Known = Mapping[bytes, Assessment]
"""By `key`, so that no score outlives an edit of what it was about."""


@lru_cache(2**17)
def key(topic: str, text: str, claim: Span | None) -> bytes:
    return blake2b(repr((topic, text, claim)).encode(), digest_size=12).digest()


def keys(texts: Thread, graph: Graph) -> dict[str, bytes]:
    """For each node that has text."""
    entries, blank = texts.by_id, texts.blank
    return {
        i: key(graph.topic, entries[i].text, node.claim)
        for i, node in graph.nodes.items()
        if i not in blank
    }
