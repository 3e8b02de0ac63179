"""What a person can do to a graph. Each function checks the step and describes it as an Action."""

from mootmap.core.corrections.links import (
    attach,
    attach_all,
    confirm_above,
    confirm_all,
    confirm_branch,
    confirm_link,
    flip,
    relate,
    together,
)
from mootmap.core.corrections.nodes import add_claim, merge, split, unmerge
from mootmap.core.corrections.ratings import rate, set_claim
from mootmap.core.corrections.records import recorded_in, sign_off
from mootmap.core.corrections.texts import (
    confirm_summary,
    set_flag,
    set_group,
    set_note,
    set_pin,
    set_summary,
    set_topic,
)

__all__ = [
    "add_claim",
    "attach",
    "attach_all",
    "confirm_above",
    "confirm_all",
    "confirm_branch",
    "confirm_link",
    "confirm_summary",
    "flip",
    "merge",
    "rate",
    "recorded_in",
    "relate",
    "set_claim",
    "set_flag",
    "set_group",
    "set_note",
    "set_pin",
    "set_summary",
    "set_topic",
    "sign_off",
    "split",
    "together",
    "unmerge",
]
