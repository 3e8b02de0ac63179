"""A tree as nested lists of bounded depth, since no page or parser takes 10,000 levels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mootmap.core.thread import TOPIC


@dataclass(frozen=True)
class Section:
    root: str
    rows: list[tuple[str, int]]
    """The nodes below the root in reading order, each with its depth, from 1."""


def sections(
    children: Mapping[str, Sequence[str]], max_depth: int, roots: Sequence[str] = (TOPIC,)
) -> Iterator[Section]:
    """A node at `max_depth` that has replies is the root of a later section."""
    starts = list(roots)
    for root in starts:
        rows, pending = [], [(child, 1) for child in reversed(children[root])]
        while pending:
            node_id, depth = pending.pop()
            rows.append((node_id, depth))
            if depth < max_depth:
                pending += [(child, depth + 1) for child in reversed(children[node_id])]
            elif children[node_id]:
                starts.append(node_id)
        yield Section(root, rows)
