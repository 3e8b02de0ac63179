"""What the app remembers between runs, in one readable file."""

from pathlib import Path

from PySide6.QtCore import QSettings

from mootmap.core.files import home

MAX_RECENT = 50


class Settings:
    def __init__(self) -> None:
        self._file = QSettings(str(home("") / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str) -> str:
        """Unset is ""."""
        return str(self._file.value(key, "", str))

    def set(self, key: str, value: str) -> None:
        self._file.setValue(key, value)
        self._file.sync()

    def recent(self) -> list[Path]:
        return [Path(line) for line in self.get("recent").split("\n") if Path(line).is_file()]

    def remember(self, project: Path, instead_of: Path | None = None) -> None:
        paths = [
            path
            for path in dict.fromkeys([project.absolute(), *self.recent()])
            if path != instead_of
        ]
        self.set("recent", "\n".join(map(str, paths[:MAX_RECENT])))
        for key in self._file.allKeys() if instead_of else ():
            if key.startswith("sources/") and self.get(key) == str(instead_of):
                self.set(key, str(project))

    def project_from(self, source_digest: str) -> Path | None:
        path = Path(self.get(f"sources/{source_digest}"))
        return path if path.is_file() else None

    def link_source(self, source_digest: str, project: Path) -> None:
        self.set(f"sources/{source_digest}", str(project))
