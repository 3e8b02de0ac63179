"""Builds the menus and the toolbar from the table of commands, and keeps them current."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolBar, QToolButton

from mootmap.app import actions, debate_actions, learning, quality_actions, team_actions
from mootmap.app.actions import ICON_ONLY, TOOLBAR, Command
from mootmap.app.theme import Theme

if TYPE_CHECKING:
    from mootmap.app.window import Window

*_FIRST_MENUS, _HELP = actions.MENUS.items()
MENUS = dict(
    [
        *_FIRST_MENUS,
        ("&Quality", quality_actions.MENU),
        ("&Learn", learning.MENU),
        ("&Debates", debate_actions.MENU),
        ("&Team", team_actions.MENU),
        _HELP,
    ]
)
COMMANDS = {command.id: command for menu in MENUS.values() for command in menu if command}
MORE_KEYS = {
    "In review": {
        "Enter": "Confirm the proposed link",
        "S, A, N": "Supports, attacks, or not an argument",
        "1 to 9, 0": "Show another parent, or the topic",
        "/": "Find any other parent",
        "Esc": "Back to the proposed parent",
        "Space": "Skip for now",
    },
    "In the tree and the outline": {
        "Arrows": "Walk the tree",
        "Space": "Fold or open a branch",
        "Ctrl+click": "Add to the selection",
        "Shift+drag": "Select an area of the tree",
        "Ctrl+scroll": "Zoom",
    },
}


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions = {i: self._action(command) for i, command in COMMANDS.items()}
        for title, commands in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for command in commands:
                if command:
                    menu.addAction(self.actions[command.id])
                else:
                    menu.addSeparator()
        self.for_cards = [self.actions[command.id] for command in MENUS["&Comment"] if command]
        self.for_cards.append(self.actions["claim"])
        for action in self.for_cards:  # Their letters must not edit while a list has the focus.
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar.toggleViewAction().setVisible(False)
        for group in TOOLBAR:
            if self.toolbar.actions():
                self.toolbar.addSeparator()
            self.toolbar.addActions([self.actions[i] for i in group])
        if overflow := self.toolbar.findChild(QToolButton, "qt_toolbar_ext_button"):
            overflow.setAccessibleName("More tools")
        window.addToolBar(self.toolbar)

    def _action(self, command: Command) -> QAction:
        action = QAction(
            command.title, self._window, checkable=bool(command.checked), iconVisibleInMenu=False
        )
        action.setShortcut(command.shortcut)
        action.setIconText(command.title.rstrip("…"))
        action.setToolTip(f"{command.title} ({command.shortcut})")
        if command.id in ICON_ONLY:
            action.setPriority(QAction.Priority.LowPriority)
        run = partial(command.run, self._window)
        action.triggered.connect(lambda: self._window.attempt(run))
        return action

    def show_palette(self) -> None:
        from mootmap.app.dialogs.help import Palette

        palette = Palette(self._window, [a for i, a in self.actions.items() if i != "palette"])
        if palette.ask():
            palette.chosen.trigger()

    def show_keys(self) -> None:
        from mootmap.app.dialogs.help import KeySheet

        sections = {
            title.lstrip("&"): {
                c.shortcut: c.title.rstrip("…") for c in commands if c and c.shortcut
            }
            for title, commands in MENUS.items()
        }
        longest_first = sorted((sections | MORE_KEYS).items(), key=lambda section: -len(section[1]))
        KeySheet(self._window, dict(longest_first)).ask()

    def show_guidance(self) -> None:
        from mootmap.app.dialogs.help import Guidance

        bench = self._window.bench
        guidance = bench.findChild(Guidance) or Guidance(bench, bench.workspace.project)
        guidance.show()
        guidance.activateWindow()

    def restyle(self, theme: Theme) -> None:
        for group in TOOLBAR:
            for i in group:
                self.actions[i].setIcon(theme.icon(i))

    def refresh(self) -> None:
        window = self._window
        for i, command in COMMANDS.items():
            self.actions[i].setEnabled(bool(command.enabled(window)))
            if command.checked:
                self.actions[i].setChecked(bool(command.checked(window)))
        self.toolbar.setVisible(window.has_project)
        project = window.workspace.project if window.has_project else None
        for i, edit in (
            ("undo", project and project.next_undo),
            ("redo", project and project.next_redo),
        ):
            self.actions[i].setText(
                f"{COMMANDS[i].title}: {edit.title}" if edit else COMMANDS[i].title
            )
