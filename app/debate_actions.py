"""The commands of the Debates menu."""

from typing import TYPE_CHECKING

from mootmap.app.actions import Command, is_idle
from mootmap.core.discussion import Discussion
from mootmap.core.text import counted

if TYPE_CHECKING:
    from mootmap.app.window import Window


def _split(window: "Window") -> None:
    from mootmap.app.dialogs.debates import SplitDialog
    from mootmap.core.analysis.debate_threads import threads_of

    workspace = window.workspace
    dialog = SplitDialog(window, workspace.view, workspace.theme)
    if dialog.ask():
        _add(window, threads_of(dialog.editor.split, workspace.project.threads))


def _gather(window: "Window") -> None:
    from mootmap.app.dialogs.debates import GatherDialog
    from mootmap.core.analysis.debate_threads import gather

    project = window.workspace.project
    views = {i: project.view(i) for i in project.threads}
    dialog = GatherDialog(window, views, window.workspace.thread.id)
    if dialog.ask():
        _add(window, [gather(dialog.chosen, dialog.claim.text(), project.threads)])


def _add(window: "Window", threads: list[Discussion]) -> None:
    window.documents.add(window.workspace, threads)
    comments = counted(sum(len(d.thread.comments) for d in threads), "comment")
    window.banner.say(
        f"Added {counted(len(threads), 'thread')} with {comments}. "
        "Parse a debate to have its comments judged against its claim.",
        remedy=("Parse this one", window.menus.actions["parse"].trigger),
    )


MENU: list[Command | None] = [
    Command(
        "debates",
        "Split the thread into debates…",
        "Ctrl+Shift+D",
        _split,
        lambda w: is_idle(w) and w.workspace.thread.comments,
    ),
    Command(
        "gather",
        "Gather threads under one claim…",
        "Ctrl+Shift+G",
        _gather,
        lambda w: is_idle(w) and len(w.workspace.project.threads) > 1,
    ),
]
