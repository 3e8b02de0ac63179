"""What long jobs report while they run."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    task: str
    done: int = 0
    total: int = 0
    """Zero where it is not known."""


@dataclass(frozen=True)
class Notice:
    """Something about the result that the user should know."""

    text: str


Listener = Callable[[Progress | Notice], None]
OnProgress = Callable[[float], object]
"""It gets the share that is done, and may raise to stop the work."""


def results(
    events: Iterable[Result | Progress | Notice], listen: Listener | None
) -> Iterator[Result]:
    """A job's other events. Progress and notices go to the listener."""
    for event in events:
        if not isinstance(event, Progress | Notice):
            yield event
        elif listen:
            listen(event)
