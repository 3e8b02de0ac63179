"""The main window: a shell around the start page or one open project.

What only a project needs is imported when one opens, so that the window shows at once.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from mootmap.app.menus import Menus
from mootmap.app.panels.banner import Banner
from mootmap.app.panels.parse_bar import ParseBar
from mootmap.app.panels.start_page import StartPage
from mootmap.app.preloading import FOR_A_PROJECT, FOR_CHARTS, preload
from mootmap.app.settings import Settings
from mootmap.app.theme import DARK, LIGHT, Theme
from mootmap.app.widgets import ElidedLabel, column, holding
from mootmap.core.discussion import Discussion
from mootmap.core.errors import Cancelled, ModelError, MootmapError

if TYPE_CHECKING:
    from mootmap.app.documents import Documents
    from mootmap.app.exporter import Exporter
    from mootmap.app.panels.workbench import Workbench
    from mootmap.app.workspace import Workspace
    from mootmap.core.store.project import Project

PREFERRED_SIZE, FRAME = QSize(1500, 940), QSize(16, 48)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self._bench: Workbench | None = None
        self.parsing: ParseBar = ParseBar(self.settings)
        self.banner, self.start, self._pages = Banner(), StartPage(), QStackedWidget()
        self._pages.addWidget(self.start)
        self.setCentralWidget(holding(column(self.banner, (self._pages, 1), spacing=0)))
        self._location = ElidedLabel(style="note")
        self.statusBar().setContentsMargins(8, 0, 0, 0)
        self.statusBar().setFixedHeight(30)
        self.statusBar().addWidget(self._location, 1)
        self.statusBar().addPermanentWidget(self.parsing.destination)
        self.statusBar().addPermanentWidget(self.parsing)
        self.menus: Menus = Menus(self)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - FRAME).boundedTo(PREFERRED_SIZE))

        self.parsing.reported.connect(self.banner.say)
        self.start.file_chosen.connect(self.open)
        self.start.open_requested.connect(self.menus.actions["open"].trigger)
        self.start.paste_requested.connect(self.menus.actions["paste"].trigger)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        self._restyle()
        self.close_project()

    @cached_property
    def documents(self) -> "Documents":
        from mootmap.app.documents import Documents

        documents = Documents(self, self.settings)
        documents.opened.connect(self._show_project)
        documents.source_changed.connect(self._add_to_project)
        documents.reported.connect(self.banner.say)
        return documents

    @cached_property
    def exporter(self) -> "Exporter":
        from mootmap.app.exporter import Exporter

        exporter = Exporter(self, self.settings)
        exporter.reported.connect(self.banner.say)
        return exporter

    @property
    def has_project(self) -> bool:
        return self._bench is not None

    @property
    def bench(self) -> "Workbench":
        assert self._bench
        return self._bench

    @property
    def workspace(self) -> "Workspace":
        return self.bench.workspace

    def attempt(self, step: Callable[[], object]) -> None:
        """Run a command. A failure becomes a message, and the app carries on."""
        preload(FOR_A_PROJECT).join()  # Two threads must not import one library at once.
        if self._bench:
            self.workspace.leaving.emit()
        try:
            step()
        except Cancelled:
            pass
        except MootmapError as error:
            self.report(error)
        self.menus.refresh()

    def open(self, path: Path | None) -> None:
        if path:
            self.attempt(
                lambda: self.documents.open(path, self._bench.workspace if self._bench else None)
            )

    def _add_to_project(self, discussions: list[Discussion]) -> None:
        self.bench.runner.cancel()
        self.attempt(lambda: self.documents.add(self.workspace, discussions))

    def close_project(self) -> None:
        if bench := self._bench:
            bench.shut()
            self._bench = None
            self._pages.removeWidget(bench)
            bench.deleteLater()
        self.start.show_recent(self.settings.recent())
        self.setWindowTitle("Mootmap")
        for widget in (self.banner, self.parsing, self.statusBar()):
            widget.hide()
        self.menus.refresh()

    def _show_project(self, project: "Project", notes: list[str]) -> None:
        from mootmap.app.panels.workbench import Workbench

        self.close_project()
        self._bench = bench = Workbench(project, self._theme)
        self.menus.restyle(self._theme)
        self._pages.addWidget(bench)
        self._pages.setCurrentWidget(bench)
        self.settings.remember(project.path)
        self.setWindowTitle(f"{project.path.stem} – Mootmap")
        self._location.setText(f"Every edit is saved, as {project.author}’s, to {project.path}")
        self.statusBar().show()
        self.parsing.follow(bench)
        bench.inspector.commanded.connect(lambda command: self.menus.actions[command].trigger())
        for panel in (bench.inspector, *(page for page in bench.pages if page.shows_nodes)):
            panel.addActions(self.menus.for_cards)
        bench.tree.setFocus()
        QTimer.singleShot(1000, self, lambda: preload(FOR_CHARTS))
        bench.workspace.failed.connect(self.report)
        bench.runner.noticed.connect(self.banner.say)
        bench.runner.model_ready.connect(self.banner.hide)
        for signal in (
            bench.workspace.project_changed,
            bench.workspace.selection_changed,
            bench.workspace.display_changed,
            bench.runner.running_changed,
            bench.page_changed,
            bench.learner.running_changed,
        ):
            signal.connect(self._refresh_menus)
        self.menus.refresh()
        if project.packet:
            self.banner.say(
                f"This is {project.author}’s packet. Review its links, and rate its arguments "
                "(Ctrl+T) if you were asked to. Then send this same file back.",
                remedy=("Review", self.menus.actions["review"].trigger),
            )
        elif not project.is_blind and not any(
            project.graph(i).is_complete and project.threads[i].comments for i in project.threads
        ):
            invitation = "Parse to have each comment judged and summarised."
            self.banner.say(
                " ".join([*notes, invitation]),
                remedy=("Parse", self.menus.actions["parse-all"].trigger),
            )
        elif notes:
            self.banner.say(" ".join(notes))

    def _refresh_menus(self) -> None:
        self.menus.refresh()

    def report(self, error: BaseException) -> None:
        if not isinstance(error, MootmapError):
            from mootmap.app.dialogs.failure import FailureDialog

            FailureDialog.report(self, error)
            return
        remedy = (
            ("Choose a model…", self.menus.actions["model"].trigger)
            if isinstance(error, ModelError)
            else None
        )
        self.banner.say(str(error), problem=True, remedy=remedy)

    @property
    def is_dark(self) -> bool:
        """As chosen, or else as the system is."""
        chosen = self.settings.get("theme")
        return (
            chosen == "dark"
            if chosen
            else QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        )

    @property
    def _theme(self) -> Theme:
        return DARK if self.is_dark else LIGHT

    def toggle_theme(self) -> None:
        self.settings.set("theme", "light" if self.is_dark else "dark")
        self._restyle()

    def _restyle(self) -> None:
        QApplication.setPalette(self._theme.palette())
        self.setStyleSheet(self._theme.style_sheet())
        if self._bench:
            self.menus.restyle(self._theme)
            self.workspace.set_theme(self._theme)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()[:1]):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(Path(event.mimeData().urls()[0].toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_project()
        super().closeEvent(event)
