"""The append-only log of what people decided, and undo and redo read from it."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

IMPORTED = "(imported)"
"""The author of corrections, and the model of predictions, that came in a file without a name."""


class Verb(StrEnum):
    SET = "set"
    CONFIRM = "confirm"
    RETRACT = "retract"
    RESTORE = "restore"


class Field(StrEnum):
    """What an edit is about."""

    LINK = "link"
    SUMMARY = "summary"
    TOPIC = "topic"
    SOURCES = "sources"
    MERGE = "merge"
    NOTE = "note"
    FLAG = "flag"
    PIN = "pin"
    GROUP = "group"
    CLAIM = "claim"
    ARGUMENT = "argument"
    ANALYSIS = "analysis"
    ATTENTION = "attention"
    SETTLEMENT = "settlement"
    CHECK = "check"
    GOLD = "gold"
    ACTION = "action"


KEYS = {
    Field.LINK: {"parent", "relation"},
    Field.SUMMARY: {"text", "quoted"},
    Field.TOPIC: {"text"},
    Field.SOURCES: {"sources", "summary", "quoted", "link"},  # The last three hold until edited.
    Field.MERGE: {"into"},  # A node, or None to part them again.
    Field.NOTE: {"text"},  # And perhaps "was", the note that its author saw.
    Field.FLAG: {"on"},
    Field.PIN: {"on"},
    Field.GROUP: {"text"},
    Field.CLAIM: {"span", "sources"},  # The sources are the node's, as they were.
    Field.ARGUMENT: {"score", "about"},  # The node's sources and claim, and the topic, as rated.
    Field.ANALYSIS: {"score", "about"},
    Field.ATTENTION: {"passed"},
    Field.SETTLEMENT: {"edits"},  # The ids of those that it overrules.
    Field.CHECK: {"standing", "topic"},  # Of a comment in the random sample.
    Field.GOLD: {"topic", "nodes", "caveats"},
    Field.ACTION: {"action"},  # The one that is retracted or restored.
}
"""Of each edit's value."""
RATED = (Field.ARGUMENT, Field.ANALYSIS)


class Mode(StrEnum):
    ASSISTED = "assisted"
    BLIND = "blind"
    BULK = "bulk"
    SETTLING = "settling"
    """Chosen from others' decisions, so no independent one."""


@dataclass(frozen=True, slots=True)
class Change:
    node: str
    verb: Verb
    field: Field
    value: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Action:
    """What a person does in one step, and undoes in one."""

    title: str
    changes: tuple[Change, ...]
    mode: Mode = Mode.ASSISTED


@dataclass(frozen=True, slots=True)
class Edit:
    id: str
    action: str
    title: str
    author: str
    clock: int
    """A Lamport clock: higher than that of every edit its author could have seen."""
    time: str
    mode: Mode
    thread: str
    change: Change

    @property
    def order(self) -> tuple[int, str, str]:
        return self.clock, self.author, self.id


def in_force(edits: Iterable[Edit]) -> list[Edit]:
    """The settings and confirmations that their authors have not retracted, oldest first."""
    ordered = sorted(edits, key=lambda edit: edit.order)
    last_verb = {
        (e.author, e.change.value["action"]): e.change.verb
        for e in ordered
        if e.change.field is Field.ACTION
    }
    return [
        edit
        for edit in ordered
        if edit.change.field is not Field.ACTION
        and last_verb.get((edit.author, edit.action)) is not Verb.RETRACT
    ]


def upheld(edits: Iterable[Edit]) -> list[Edit]:
    """Those in force that no settlement has overruled."""
    found = in_force(edits)
    overruled = {
        i for e in found if e.change.field is Field.SETTLEMENT for i in e.change.value["edits"]
    }
    return [edit for edit in found if edit.id not in overruled] if overruled else found


def latest(edits: Iterable[Edit], field: Field) -> dict[str, Edit]:
    """For each node, the edit of one field that holds."""
    return {e.change.node: e for e in upheld(edits) if e.change.field is field}


class EditLog:
    def __init__(self, edits: Iterable[Edit] = (), handed_out_at: int = 0) -> None:
        """A packet's edits come after all that its project held when it was handed out."""
        self._handed_out_at = handed_out_at
        self.edits: list[Edit] = []
        self.by_thread: defaultdict[str, list[Edit]] = defaultdict(list)
        # For each author, the first edit of each action that can be undone, and redone.
        self._done: defaultdict[str, dict[str, Edit]] = defaultdict(dict)
        self._undone: defaultdict[str, dict[str, Edit]] = defaultdict(dict)
        self.extend(sorted(edits, key=lambda edit: edit.order))

    @property
    def clock(self) -> int:
        return max(self._handed_out_at, self.edits[-1].clock if self.edits else 0)

    def stamp(self, thread: str, action: Action, author: str) -> list[Edit]:
        """The edits that would record an action. They count once passed to `extend`."""
        clock = self.clock + 1
        action_id, time = uuid.uuid4().hex, datetime.now(UTC).isoformat(timespec="seconds")
        return [
            Edit(
                uuid.uuid4().hex,
                action_id,
                action.title,
                author,
                clock,
                time,
                action.mode,
                thread,
                change,
            )
            for change in action.changes
        ]

    def extend(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            self.edits.append(edit)
            self.by_thread[edit.thread].append(edit)
            done, undone = self._done[edit.author], self._undone[edit.author]
            if edit.change.field is not Field.ACTION:
                done.setdefault(edit.action, edit)
                undone.clear()
                continue
            source, target = (done, undone) if edit.change.verb is Verb.RETRACT else (undone, done)
            if moved := source.pop(edit.change.value["action"], None):
                target[moved.action] = moved

    def next_undo(self, author: str) -> Edit | None:
        return next(reversed(self._done[author].values()), None)

    def next_redo(self, author: str) -> Edit | None:
        return next(reversed(self._undone[author].values()), None)
