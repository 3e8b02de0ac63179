"""Opening, importing and saving, with the dialogs that each needs."""

from hashlib import file_digest, sha256
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from mootmap.app import reading
from mootmap.app.dialogs.importing import ImportDialog, PasteDialog
from mootmap.app.dialogs.target import choose_target
from mootmap.app.settings import Settings
from mootmap.app.workspace import Workspace
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import home
from mootmap.core.store.project import Project
from mootmap.core.store.schema import SUFFIX
from mootmap.core.text import words

READABLE = "Comments and projects (*.mootmap *.csv *.tsv *.json *.jsonl *.txt);;All files (*)"


class Documents(QObject):
    opened = Signal(object, list)
    """A project, and what should be said about its import."""
    source_changed = Signal(object)
    reported = Signal(str)

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings

    def choose_file(self) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open", self._settings.get("folder"), READABLE
        )
        if name:
            self._settings.set("folder", str(Path(name).parent))
        return Path(name) if name else None

    def open(self, path: Path, showing: Workspace | None) -> None:
        """A file that was opened before leads to its project, which gains whatever is new in it."""
        if reading.is_project(path):
            self._show(path, showing)
            return
        content, name = _digests(path)
        if known := self._settings.project_from(content):
            self._show(known, showing)
        elif not (known := self._settings.project_from(name)):
            self.start_afresh(path)
        elif discussions := self._read(path):
            self._show(known, showing)
            self.source_changed.emit(discussions)
            self._settings.link_source(content, known)

    def start_afresh(self, path: Path | None) -> None:
        if path and (discussions := self._read(path)):
            project = self._create(path.stem, discussions)
            for digest in _digests(path):
                self._settings.link_source(digest, project)

    def add_file(self, workspace: Workspace) -> None:
        if (path := self.choose_file()) and (discussions := self._read(path)):
            self.add(workspace, discussions)

    def paste(self, workspace: Workspace | None) -> None:
        dialog = PasteDialog(self._window)
        if not dialog.ask():
            return
        if workspace:
            self.add(workspace, dialog.discussions)
        else:
            name = " ".join(words(dialog.discussions[0].thread.topic))[:50].capitalize()
            self._create(name or "Discussion", dialog.discussions)

    def add(self, workspace: Workspace, discussions: list[Discussion]) -> None:
        imported = workspace.project.add(discussions)
        workspace.announce(imported.threads)
        workspace.show_thread(imported.threads[0])
        self.reported.emit(" ".join([*formats.account(discussions), str(imported)]))

    def save_as(self, workspace: Workspace) -> None:
        project = workspace.project
        path = choose_target(
            self._window, self._settings, "Save project as", project.path.stem, SUFFIX
        )
        if path and path.resolve() != project.path.resolve():
            project.save_copy(path)
            self._settings.remember(path, instead_of=project.path)
            self.opened.emit(Project(path), [])

    def _show(self, project: Path, showing: Workspace | None) -> None:
        if not showing or showing.project.path.resolve() != project.resolve():
            self.opened.emit(Project(project), [])

    def _read(self, path: Path) -> list[Discussion]:
        if reading.is_project(path):
            raise MootmapError(
                f"{path}: a project cannot be imported; open it, or export its JSONL"
            )
        dialog = ImportDialog(self._window, reading.read(path), path.stem)
        return dialog.answered() if dialog.ask() else []

    def _create(self, name: str, discussions: list[Discussion]) -> Path:
        path = home("projects") / uuid4().hex[:8] / f"{name}{SUFFIX}"
        self.opened.emit(Project.create(path, discussions), formats.account(discussions)[1:])
        return path


def _digests(path: Path) -> tuple[str, str]:
    """Of the file's content, and of its place."""
    with naming(path), path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:24], sha256(
            bytes(path.resolve())
        ).hexdigest()[:24]
