"""Opening, importing and saving, with the dialogs that each needs."""

from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from mootmap.app import reading
from mootmap.app.dialogs.importing import ImportDialog, is_small
from mootmap.app.dialogs.pasting import PasteDialog
from mootmap.app.dialogs.target import choose_target
from mootmap.app.dialogs.thread_picker import ThreadPicker
from mootmap.app.settings import Settings
from mootmap.app.waiting import wait_for
from mootmap.app.workspace import Workspace
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import Cancelled, MootmapError, naming
from mootmap.core.files import home
from mootmap.core.formats import dumps
from mootmap.core.formats.dumps import Listed
from mootmap.core.progress import OnProgress
from mootmap.core.store.project import Project
from mootmap.core.store.schema import SUFFIX
from mootmap.core.text import words

READABLE = (
    "Comments, maps and projects (*.mootmap *.csv *.tsv *.xlsx *.json *.jsonl *.ndjson *.xml *.txt "
    "*.argdown *.ad *.aif *.xaif *.ann *.zst *.gz *.bz2 *.xz *.zip);;All files (*)"
)
MANY_THREADS, MANY_COMMENTS = 50, 5000
DIGESTED_BYTES = 20_000_000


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
        if content and (known := self._settings.project_from(content)):
            self._show(known, showing)
        elif not (known := self._settings.project_from(name)):
            self.start_afresh(path)
        elif discussions := self._read(path):
            self._show(known, showing)
            self.source_changed.emit(discussions)
            self._link(path, known)

    def start_afresh(self, path: Path | None) -> None:
        if path and (discussions := self._read(path)):
            with suppress(Cancelled):
                self._link(path, self._create(path.stem, discussions))

    def _link(self, source: Path, project: Path) -> None:
        for digest in filter(None, _digests(source)):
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
            with suppress(Cancelled):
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
            self.opened.emit(self._project(path), [])

    def _project(self, path: Path) -> Project:
        """With every thread resolved, so that the window does not stall on that."""
        author = self._settings.get("author")

        def load(report: OnProgress) -> Project:
            with ExitStack() as unless_done:
                project = unless_done.enter_context(Project(path, author))
                for done, thread_id in enumerate(project.threads, 1):
                    _ = project.view(thread_id).standings
                    report(done / len(project.threads))
                unless_done.pop_all()
            return project

        return wait_for(self._window, f"Opening {path.name}…", load, is_small(path))

    def _show(self, project: Path, showing: Workspace | None) -> None:
        if not showing or showing.project.path.resolve() != project.resolve():
            self.opened.emit(self._project(project), [])

    def _read(self, path: Path) -> list[Discussion]:
        if reading.is_project(path):
            raise MootmapError(
                f"{path}: a project cannot be imported; open it, or choose Team › Merge packets"
            )
        with naming(path), suppress(Cancelled):
            if dumps.is_dump(path):
                return self._import(path, self._pick_from_dump(path))
            found = self._import(path)
            if len(found) > MANY_THREADS and not any(discussion.graph for discussion in found):
                return formats.only(
                    found, self._pick(list(formats.listing_of(found).largest_first()))
                )
            return found
        return []

    def _import(self, path: Path, threads: tuple[str, ...] = ()) -> list[Discussion]:
        dialog = ImportDialog(self._window, path, threads)
        return dialog.answered() if dialog.ask() else []

    def _pick_from_dump(self, path: Path) -> tuple[str, ...]:
        threads = wait_for(
            self._window,
            f"Listing the threads of {path.name}…",
            lambda report: list(dumps.listing(path, report).largest_first()),
            is_small(path),
        )
        return self._pick(threads) if len(threads) > 1 else ()

    def _pick(self, threads: list[Listed]) -> tuple[str, ...]:
        picker = ThreadPicker(self._window, threads)
        if not picker.ask():
            raise Cancelled
        return tuple(picker.chosen)

    def _create(self, name: str, discussions: list[Discussion]) -> Path:
        path = home("projects") / uuid4().hex[:8] / f"{name}{SUFFIX}"
        wait_for(
            self._window,
            "Making the project…",
            lambda _: Project.create(path, discussions).close(),
            sum(len(discussion.thread.comments) for discussion in discussions) < MANY_COMMENTS,
        )
        self.opened.emit(self._project(path), formats.account(discussions))
        return path


def _digests(path: Path) -> tuple[str, str]:
    """Of the file's content, and of its place.

    A dump has none of the first, since other threads may be picked from it next time. Nor has a
    file that would take long to digest.
    """
    with naming(path):
        is_digested = path.is_file() and path.stat().st_size < DIGESTED_BYTES
        content = path.read_bytes() if is_digested and not dumps.is_dump(path) else b""
    place = sha256(bytes(path.resolve())).hexdigest()[:24]
    return sha256(content).hexdigest()[:24] if content else "", place
