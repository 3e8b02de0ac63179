"""What long jobs report while they run."""

from dataclasses import dataclass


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
