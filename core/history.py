"""Everything that has happened to one node, in words."""

from dataclasses import dataclass

from mootmap.core.edits import Edit, Field, Mode, Verb, in_force
from mootmap.core.store.project import Project
from mootmap.core.thread import TOPIC

_MODES = {
    Mode.ASSISTED: "",
    Mode.BLIND: " (blind)",
    Mode.BULK: " (in bulk)",
    Mode.SETTLING: " (to settle a disagreement)",
}


_ANSWERS = {1: "yes", 0: "no"}


@dataclass(frozen=True)
class Entry:
    time: str
    author: str
    what: str
    undone: bool = False


def history(project: Project, thread_id: str, node_id: str) -> list[Entry]:
    """Oldest first. In blind mode it holds only what the person may see."""
    view, base = project.view(thread_id), project.base(thread_id)

    def name(other: str | None) -> str:
        number = view.texts.numbers.get(other or "")
        return "the topic" if other == TOPIC else f"#{number}" if number else "a removed node"

    def words(edit: Edit) -> str:
        value, verb = edit.change.value, "Confirmed" if edit.change.verb is Verb.CONFIRM else "Set"
        match edit.change.field:
            case Field.LINK:
                return f"{verb} the link: {value['relation']}, under {name(value['parent'])}"
            case Field.SUMMARY | Field.NOTE | Field.TOPIC | Field.GROUP as field:
                return f"{verb} the {field}: “{value['text']}”"
            case Field.MERGE if value["into"]:
                return f"Merged {name(edit.change.node)} into {name(value['into'])}"
            case Field.ARGUMENT | Field.ANALYSIS as part:
                return f"Rated the {part}: {_ANSWERS.get(value['score'], value['score'])}"
            case Field.CHECK:
                return f"Labelled it in the random check: {value['standing']}"
        return edit.title

    entries = []
    if (node := base.nodes.get(node_id)) and node.link.relation:
        what = (
            f"{node.link.relation.capitalize()}, under {name(node.link.parent)}: "
            f"“{node.summary or ''}”"
        )
        entries.append(Entry("", base.model or "Reference graph", what))
    edits = project.visible_edits(thread_id)
    holding = {edit.id for edit in in_force(edits)}
    return entries + [
        Entry(edit.time, edit.author, words(edit) + _MODES[edit.mode], edit.id not in holding)
        for edit in edits
        if edit.change.field not in (Field.ACTION, Field.ATTENTION)
        and node_id in (edit.change.node, edit.change.value.get("into"))
    ]
