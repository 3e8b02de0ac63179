"""Opening, importing, saving and exporting, with the dialogs that each needs."""

from hashlib import file_digest
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from mootmap.app import files
from mootmap.app.dialogs import ExportDialog, ImportDialog, PasteDialog
from mootmap.app.settings import Settings
from mootmap.app.workspace import Workspace
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import naming
from mootmap.core.files import home
from mootmap.core.store.project import Project
from mootmap.core.store.schema import SUFFIX
from mootmap.core.text import words

READABLE = "Comments and projects (*.mootmap *.csv *.tsv *.json *.jsonl *.txt);;All files (*)"


class Documents(QObject):
    opened = Signal(object)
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

    def project_path(self, path: Path) -> Path:
        """A file's project is named for its content, so opening the file again finds the edits."""
        if files.is_project(path):
            return path
        with naming(path), path.open("rb") as file:
            folder = home("projects") / file_digest(file, "sha256").hexdigest()[:12]
        return next(folder.glob(f"*{SUFFIX}"), folder / f"{path.stem}{SUFFIX}")

    def open(self, path: Path) -> None:
        target = self.project_path(path)
        if target == path or target.exists():
            self.opened.emit(Project(target))
        elif discussions := self._read(path):
            self._create(target, discussions)

    def add_file(self, workspace: Workspace) -> None:
        if (path := self.choose_file()) and (discussions := self._read(path)):
            self._add(workspace, discussions)

    def paste(self, workspace: Workspace | None) -> None:
        dialog = PasteDialog(self._window)
        if not dialog.ask():
            return
        if workspace:
            self._add(workspace, dialog.discussions)
        else:
            name = (
                " ".join(words(dialog.discussions[0].thread.topic))[:50].capitalize()
                or "Discussion"
            )
            self._create(
                home("projects") / uuid4().hex[:12] / f"{name}{SUFFIX}", dialog.discussions
            )

    def save_as(self, workspace: Workspace) -> None:
        project = workspace.project
        path = self._choose_target("Save project as", project.path.stem, SUFFIX)
        if path and path.resolve() != project.path.resolve():
            project.save_copy(path)
            self.opened.emit(Project(path))

    def export(self, workspace: Workspace) -> None:
        project = workspace.project
        dialog = ExportDialog(self._window, len(project.threads))
        if not dialog.ask():
            return
        to, clean, is_all = (
            dialog.format.currentData(),
            not dialog.keep.isChecked(),
            dialog.scope.currentIndex(),
        )
        if path := self._choose_target(
            "Export", f"{project.path.stem} graph", files.WRITERS[to].suffix
        ):
            discussions = (
                project.discussions() if is_all else [project.discussion(workspace.thread.id)]
            )
            files.write(discussions, path, to, clean=clean)
            self.reported.emit(f"Exported to {path}")

    def _choose_target(self, title: str, name: str, suffix: str) -> Path | None:
        dialog = QFileDialog(
            self._window, title, self._settings.get("folder") or str(Path.home()), f"*{suffix}"
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(name + suffix)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if path:
            self._settings.set("folder", str(path.parent))
        return path

    def _read(self, path: Path) -> list[Discussion]:
        dialog = ImportDialog(self._window, files.read(path), path.stem)
        return dialog.answered() if dialog.ask() else []

    def _create(self, target: Path, discussions: list[Discussion]) -> None:
        self.opened.emit(Project.create(target, discussions))
        if len(account := formats.account(discussions)) > 1:
            self.reported.emit(" ".join(account))

    def _add(self, workspace: Workspace, discussions: list[Discussion]) -> None:
        project = workspace.project
        before = sum(len(thread.comments) for thread in project.threads.values())
        ids = project.add(discussions)
        new = sum(len(thread.comments) for thread in project.threads.values()) - before
        workspace.announce(ids)
        if ids:
            workspace.show_thread(ids[0])
        self.reported.emit(
            " ".join([*formats.account(discussions), f"New to this project: {new:,}."])
        )
