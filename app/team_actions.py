"""The commands of the Team menu. Their modules load on first use."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from mootmap.app.actions import Command, is_idle
from mootmap.app.dialogs.target import choose_target
from mootmap.core.errors import Cancelled, MootmapError
from mootmap.core.text import counted, one_line

if TYPE_CHECKING:
    from mootmap.app.window import Window


def _rename(window: "Window") -> None:
    from mootmap.app.dialogs.nodes import NameDialog

    dialog = NameDialog(window, "The name on your edits", window.workspace.project.author)
    if dialog.ask():
        window.settings.set("author", name := one_line(dialog.name.text()))
        path = window.workspace.project.path
        window.close_project()
        window.open(path)
        window.banner.say(f"Your edits are now made as {name}. Earlier ones keep their name.")


def _hand_out(window: "Window") -> None:
    from mootmap.app.dialogs.handing_out import HandOutDialog
    from mootmap.app.waiting import wait_for
    from mootmap.core.teams.handing_out import hand_out

    project = window.workspace.project
    dialog = HandOutDialog(window, project)
    if not dialog.ask():
        return
    people, terms, threads = dialog.people, dialog.terms, dialog.threads
    if folder := QFileDialog.getExistingDirectory(
        window, "A folder for the packets", window.settings.get("folder")
    ):
        window.settings.set("folder", folder)
        wait = partial(wait_for, window, "Writing the packets…")
        paths = hand_out(project, people, folder, terms, threads, wait)
        window.banner.say(
            f"Wrote {counted(len(paths), 'packet')} to {folder}. Send each person theirs."
        )


def _merge(window: "Window") -> None:
    from mootmap.app.waiting import wait_for
    from mootmap.core.teams import merging

    workspace, lines, has_failed = window.workspace, [], False
    names, _ = QFileDialog.getOpenFileNames(
        window, "Merge", window.settings.get("folder"), "Packets and projects (*.mootmap)"
    )
    paths = list(map(Path, names))
    while paths:
        try:
            other = wait_for(window, "Reading the packet…", lambda _: merging.read(paths.pop(0)))
            lines.append(merging.take(workspace.project, other))
        except Cancelled:
            break
        except MootmapError as error:
            lines.insert(0, f"{error}.")
            has_failed = True
    if lines:
        workspace.announce(workspace.project.threads)
        remedy = "Settle disagreements…", window.menus.actions["settle"].trigger
        window.banner.say(" ".join(lines), has_failed, remedy)


def _show_agreement(window: "Window") -> None:
    from mootmap.app.dialogs.agreement import AgreementDialog

    AgreementDialog(window, window.workspace.project).ask()


def _settle(window: "Window") -> None:
    from mootmap.app.dialogs.settling import SettlingDialog

    dialog = SettlingDialog(window, window.workspace)
    if dialog.ask():
        said, held = dialog.conclude()
        sign = partial(window.attempt, partial(_sign_off, window, held))
        window.banner.say(said, remedy=("Make gold anyway", sign) if held else None)


def _sign_off(window: "Window", thread_ids: list[str]) -> None:
    from mootmap.core import corrections

    project = window.workspace.project
    for i in thread_ids:
        project.apply(i, corrections.sign_off(project.graph(i)))
        window.workspace.announce([i])


def _export(window: "Window") -> None:
    from mootmap.app.dialogs.aggregation import MethodDialog
    from mootmap.app.waiting import wait_for
    from mootmap.core.formats import named_columns
    from mootmap.core.teams.decisions import Decisions
    from mootmap.core.teams.methods import Kind

    dialog, project = MethodDialog(window), window.workspace.project
    if not dialog.ask():
        return
    rows = Decisions.of(project).rows(Kind(dialog.kind.currentData()), dialog.method.currentData())
    if path := choose_target(
        window, window.settings, "Export", f"{project.path.stem} labels", ".csv"
    ):
        named_columns.check_output(path, project.path)
        found = wait_for(window, "Aggregating…", lambda _: list(rows))
        named_columns.write(found, path)
        window.banner.say(f"Exported {counted(len(found) - 1, 'label')} to {path}.")


def _leads(window: "Window") -> bool:
    return is_idle(window) and not window.workspace.project.packet


def _oversees(window: "Window") -> bool:
    return _leads(window) and not window.workspace.project.is_blind


MENU: list[Command | None] = [
    Command("name", "Your name…", "", _rename, _leads),
    None,
    Command("hand-out", "Hand out packets…", "", _hand_out, _oversees),
    Command("merge-packets", "Merge packets…", "Ctrl+Shift+M", _merge, _oversees),
    Command("agreement", "Progress and agreement…", "Ctrl+Shift+A", _show_agreement, _oversees),
    Command("settle", "Settle disagreements…", "Ctrl+Shift+J", _settle, _oversees),
    None,
    Command("aggregate", "Export aggregated labels…", "", _export, _oversees),
]
