"""Progress and notes, on stderr."""

import sys
from collections.abc import Sequence

from mootmap.core.progress import Notice, Progress


class Reporter:
    """Prints each tenth of a task. Notes wait for the first, so an early failure is one line."""

    def __init__(self, notes: Sequence[str] = ()) -> None:
        self._notes = list(notes)
        self._last: tuple[str, int] | None = None

    def __call__(self, event: Progress | Notice) -> None:
        if isinstance(event, Notice):
            self._notes.append(event.text)
        elif (step := (event.task, 10 * event.done // (event.total or 1))) != self._last:
            say("\n".join([*self._notes, f"{event.task}: {event.done / (event.total or 1):.0%}"]))
            self._notes, self._last = [], step

    def flush(self) -> None:
        if self._notes:
            say("\n".join(self._notes))


def say(text: str) -> None:
    print(text, file=sys.stderr)
