"""Every command of the window, as a table from which its menus and toolbar are built."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mootmap.core import corrections
from mootmap.core.graph import Relation
from mootmap.core.thread import TOPIC

if TYPE_CHECKING:
    from mootmap.app.window import Window

Test = Callable[["Window"], object]


def always(window: "Window") -> bool:
    return True


def has_project(window: "Window") -> bool:
    return window.has_project


def is_idle(window: "Window") -> bool:
    return window.has_project and not window.bench.runner.is_running


def has_node(window: "Window") -> bool:
    return window.has_project and window.workspace.node is not None


def _has_relation(window: "Window") -> bool:
    node = window.workspace.node if window.has_project else None
    return bool(node and node.link.relation)


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    shortcut: str
    run: Callable[["Window"], object]
    enabled: Test = has_project
    checked: Test | None = None


def _correcting(describe: Callable[..., object], *arguments: object) -> Callable[["Window"], None]:
    return lambda w: w.workspace.correct_selected(describe, *arguments)  # type: ignore[arg-type]


def _edit_topic(window: "Window") -> None:
    window.workspace.select(TOPIC)
    window.bench.inspector.edit_text()


MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("home", "Start page", "Ctrl+W", lambda w: w.close_project()),
        Command("open", "Open…", "Ctrl+O", lambda w: w.open(w.documents.choose_file()), always),
        Command(
            "afresh",
            "Start a new project from a file…",
            "",
            lambda w: w.documents.start_afresh(w.documents.choose_file()),
            always,
        ),
        Command(
            "add",
            "Add a file to this project…",
            "Ctrl+Shift+O",
            lambda w: w.documents.add_file(w.workspace),
            is_idle,
        ),
        Command(
            "paste",
            "Paste a discussion…",
            "Ctrl+Shift+V",
            lambda w: w.documents.paste(w.workspace if w.has_project else None),
            lambda w: not w.has_project or is_idle(w),
        ),
        None,
        Command(
            "save-as",
            "Save project as…",
            "Ctrl+Shift+S",
            lambda w: w.documents.save_as(w.workspace),
            is_idle,
        ),
        Command("export", "Export…", "Ctrl+E", lambda w: w.documents.export(w.workspace)),
        None,
        Command("quit", "Quit", "Ctrl+Q", lambda w: w.close(), always),
    ],
    "&Edit": [
        Command(
            "undo",
            "Undo",
            "Ctrl+Z",
            lambda w: w.workspace.undo(),
            lambda w: w.has_project and w.workspace.project.next_undo,
        ),
        Command(
            "redo",
            "Redo",
            "Ctrl+Shift+Z",
            lambda w: w.workspace.redo(),
            lambda w: w.has_project and w.workspace.project.next_redo,
        ),
        None,
        Command("edit-topic", "Edit topic", "T", _edit_topic),
        Command("search", "Search", "Ctrl+F", lambda w: w.bench.threads.search.setFocus()),
    ],
    "&Comment": [
        Command(
            "supports",
            "Supports",
            "S",
            _correcting(corrections.relate, Relation.SUPPORTS),
            has_node,
        ),
        Command(
            "attacks", "Attacks", "A", _correcting(corrections.relate, Relation.ATTACKS), has_node
        ),
        Command(
            "none", "Not an argument", "N", _correcting(corrections.relate, Relation.NONE), has_node
        ),
        Command("flip", "Flip the relation", "F", _correcting(corrections.flip), _has_relation),
        Command(
            "confirm", "Confirm link", "C", _correcting(corrections.confirm_link), _has_relation
        ),
        None,
        Command(
            "edit-summary", "Edit summary", "E", lambda w: w.bench.inspector.edit_text(), has_node
        ),
        Command(
            "confirm-summary",
            "Confirm summary",
            "Shift+C",
            _correcting(corrections.confirm_summary),
            has_node,
        ),
    ],
    "&View": [
        Command("zoom-in", "Zoom in", "Ctrl+=", lambda w: w.bench.tree.zoom_by(1.25)),
        Command("zoom-out", "Zoom out", "Ctrl+-", lambda w: w.bench.tree.zoom_by(0.8)),
        Command("fit", "Fit", "Ctrl+0", lambda w: w.bench.tree.fit()),
        None,
        Command(
            "compare",
            "Compare with gold",
            "G",
            lambda w: w.workspace.compare_with_gold(not w.workspace.compares_with_gold),
            lambda w: w.has_project and w.workspace.gold,
            lambda w: w.has_project and w.workspace.compares_with_gold,
        ),
        Command(
            "theme", "Dark theme", "Ctrl+D", lambda w: w.toggle_theme(), always, lambda w: w.is_dark
        ),
    ],
    "&Model": [
        Command("parse", "Parse thread", "Ctrl+R", lambda w: w.parsing.parse_thread(), is_idle),
        Command("parse-all", "Parse all", "Ctrl+Shift+R", lambda w: w.parsing.parse_all(), is_idle),
        Command(
            "cancel",
            "Cancel parsing",
            "Ctrl+.",
            lambda w: w.bench.runner.cancel(),
            lambda w: w.has_project and not is_idle(w),
        ),
        None,
        Command("model", "Choose a model…", "", lambda w: w.parsing.choose_model(), always),
    ],
}
COMMANDS = {command.id: command for menu in MENUS.values() for command in menu if command}
TOOLBAR = [
    ["home", "open", "export"],
    ["parse", "parse-all"],
    ["undo", "redo"],
    ["zoom-out", "zoom-in", "fit"],
    ["compare", "theme"],
]
ICON_ONLY = {"home", "undo", "redo", "zoom-out", "zoom-in", "theme"}
