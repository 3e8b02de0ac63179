"""What people's decisions are compared on, and the ways of aggregating them."""

from enum import StrEnum

from mootmap.core.edits import Mode

METHODS = {
    "majority": "Majority (recommended)",
    "wa": "Weighted average",
    "mace": "MACE",
    "ia": "Instance-based reliability",
}
DEFAULT = "majority"
INDEPENDENT = (Mode.BLIND, Mode.ASSISTED)


class Kind(StrEnum):
    PARENT = "parent"
    RELATION = "relation"
    LINK = "link"
    """The parent and the relation together."""
    ARGUMENT = "argument"
    ANALYSIS = "analysis"


RATINGS = (Kind.ARGUMENT, Kind.ANALYSIS)
