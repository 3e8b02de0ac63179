"""What makes a project file one person's packet, and who has failed its attention checks."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from mootmap.core.edits import Edit, Field

PACKET = "packet"
"""The setting that holds it."""
FAILURES_ALLOWED = 1


@dataclass(frozen=True)
class Packet:
    annotator: str
    is_blind: bool
    has_checks: bool
    clock: int

    @classmethod
    def read(cls, setting: str) -> "Packet | None":
        return cls(**json.loads(setting)) if setting else None

    def __str__(self) -> str:
        return json.dumps(asdict(self))


def failed_checks(edits: Iterable[Edit]) -> Counter[str]:
    """Undoing a check does not unfail it."""
    checks = (edit for edit in edits if edit.change.field is Field.ATTENTION)
    return Counter(edit.author for edit in checks if not edit.change.value["passed"])


def inattentive(edits: Iterable[Edit]) -> set[str]:
    """Those whose ratings are kept, but not counted."""
    return {name for name, count in failed_checks(edits).items() if count > FAILURES_ALLOWED}
