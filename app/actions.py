"""Every command of the window, as a table from which its menus and toolbar are built."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mootmap.app.pages import PAGES
from mootmap.core.graph import Node, Relation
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
    return window.has_project and window.bench.page.shows_nodes and bool(window.workspace.node)


def _node_that(test: Callable[[Node], object]) -> Test:
    return lambda w: has_node(w) and (node := w.workspace.node) and test(node)


def _shows_graph(window: "Window") -> bool:
    return window.has_project and window.bench.page.shows_nodes


def _shows_tree(window: "Window") -> bool:
    return window.has_project and window.bench.page is window.bench.tree


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    shortcut: str
    run: Callable[["Window"], object]
    enabled: Test = has_project
    checked: Test | None = None


def _page_command(place: int, name: str) -> Command:
    return Command(
        name.lower(),
        name,
        f"Ctrl+{place + 1}",
        lambda w: w.bench.show_page(name),
        lambda w: w.has_project and w.bench.tabs.isTabEnabled(place),
    )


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
        Command("export", "Export…", "Ctrl+E", lambda w: w.exporter.export(w.workspace)),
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
        Command("edit-topic", "Edit topic", "T", lambda w: w.bench.corrector.edit_topic()),
        Command(
            "confirm-above",
            "Confirm all above a confidence…",
            "",
            lambda w: w.bench.corrector.confirm_above(),
        ),
        Command(
            "sign-off",
            "Sign the thread off as gold…",
            "",
            lambda w: w.bench.corrector.sign_off(),
            lambda w: w.has_project and not w.workspace.project.packet,
        ),
        Command("check", "Check 50 at random…", "", lambda w: w.bench.overview.spot_check()),
        None,
        Command("search", "Search", "Ctrl+F", lambda w: w.bench.threads.search.setFocus()),
        Command(
            "filter",
            "Filter",
            "Ctrl+L",
            lambda w: w.bench.filter_button.click(),
            lambda w: w.has_project and w.bench.filter_button.isVisible(),
        ),
    ],
    "&Comment": [
        Command(
            "supports",
            "Supports",
            "S",
            lambda w: w.bench.corrector.relate(Relation.SUPPORTS),
            has_node,
        ),
        Command(
            "attacks",
            "Attacks",
            "A",
            lambda w: w.bench.corrector.relate(Relation.ATTACKS),
            has_node,
        ),
        Command(
            "none",
            "Not an argument",
            "N",
            lambda w: w.bench.corrector.relate(Relation.NONE),
            has_node,
        ),
        Command(
            "flip",
            "Flip the relation",
            "F",
            lambda w: w.bench.corrector.flip(),
            _node_that(lambda n: n.link.relation),
        ),
        Command(
            "confirm",
            "Confirm link",
            "C",
            lambda w: w.bench.corrector.confirm(),
            _node_that(lambda n: n.link.relation),
        ),
        Command(
            "confirm-branch",
            "Confirm branch",
            "B",
            lambda w: w.bench.corrector.confirm_branch(),
            lambda w: _shows_graph(w) and w.workspace.selected,
        ),
        Command(
            "move", "Move to another parent…", "M", lambda w: w.bench.corrector.move(), has_node
        ),
        Command(
            "move-replies",
            "Move its replies…",
            "Shift+M",
            lambda w: w.bench.corrector.move_replies(),
            lambda w: has_node(w) and w.workspace.graph.children[w.workspace.selected or TOPIC],
        ),
        None,
        Command(
            "edit-summary", "Edit summary", "E", lambda w: w.bench.editing.editor.edit(), has_node
        ),
        Command(
            "confirm-summary",
            "Confirm summary",
            "Shift+C",
            lambda w: w.bench.corrector.confirm_summary(),
            has_node,
        ),
        Command("note", "Write a note", "O", lambda w: w.bench.editing.note.edit(), has_node),
        Command("flag", "Flag or unflag", "L", lambda w: w.bench.corrector.flag(), has_node),
        Command(
            "pin", "Pin or unpin as a quotation", "P", lambda w: w.bench.corrector.pin(), has_node
        ),
        Command(
            "history",
            "History…",
            "H",
            lambda w: w.bench.corrector.history(),
            lambda w: _shows_graph(w) and w.workspace.selected,
        ),
        None,
        Command(
            "add-claim",
            "Add an unstated claim…",
            "I",
            lambda w: w.bench.corrector.add_claim(),
            _shows_graph,
        ),
        Command(
            "split",
            "Split the comment…",
            "X",
            lambda w: w.bench.corrector.split(),
            _node_that(lambda n: len(n.origins) == 1),
        ),
        Command(
            "merge",
            "Merge duplicates",
            "U",
            lambda w: w.bench.corrector.merge(),
            lambda w: has_node(w) and len(w.workspace.selected_nodes) > 1,
        ),
        Command(
            "unmerge",
            "Unmerge",
            "Shift+U",
            lambda w: w.bench.corrector.unmerge(),
            _node_that(lambda n: len(n.origins) > 1),
        ),
        None,
        Command(
            "focus",
            "Focus on this branch",
            "Z",
            lambda w: w.workspace.focus_on(w.workspace.selected or TOPIC),
            has_node,
        ),
        Command(
            "unfocus",
            "Show the whole thread",
            "Shift+Z",
            lambda w: w.workspace.focus_on(TOPIC),
            _shows_graph,
        ),
    ],
    "&View": [
        *(_page_command(place, name) for place, name in enumerate(PAGES)),
        None,
        Command("zoom-in", "Zoom in", "Ctrl+=", lambda w: w.bench.tree.zoom_by(1.25), _shows_tree),
        Command("zoom-out", "Zoom out", "Ctrl+-", lambda w: w.bench.tree.zoom_by(0.8), _shows_tree),
        Command("fit", "Fit", "Ctrl+0", lambda w: w.bench.tree.fit(), _shows_tree),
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
            "blind",
            "Blind mode",
            "Ctrl+B",
            lambda w: w.workspace.set_blind(not w.workspace.project.is_blind),
            lambda w: w.has_project and not w.workspace.project.is_locked_blind,
            lambda w: w.has_project and w.workspace.project.is_blind,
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
        Command(
            "install-pack",
            "Install a model pack…",
            "",
            lambda w: w.parsing.install_models(),
            lambda w: not w.has_project or is_idle(w),
        ),
    ],
    "&Help": [
        Command("palette", "Find a command…", "Ctrl+K", lambda w: w.menus.show_palette(), always),
        Command("keys", "Keys", "F1", lambda w: w.menus.show_keys(), always),
        Command("guidance", "Labelling guidance", "F2", lambda w: w.menus.show_guidance()),
    ],
}
TOOLBAR = [
    ["home", "open", "export"],
    ["parse", "parse-all"],
    ["undo", "redo"],
    ["zoom-out", "zoom-in", "fit"],
    ["compare", "blind", "theme"],
]
ICON_ONLY = {"home", "undo", "redo", "zoom-out", "zoom-in", "theme"}
