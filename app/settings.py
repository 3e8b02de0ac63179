"""What the app remembers between runs, in one readable file."""

from pathlib import Path

from PySide6.QtCore import QSettings

from mootmap.core.files import home

MAX_RECENT = 8


class Settings:
    def __init__(self) -> None:
        self._file = QSettings(str(home("") / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str) -> str:
        """The keys are "model", "download", "theme", "folder" and "recent". Unset is ""."""
        return str(self._file.value(key, "", str))

    def set(self, key: str, value: str) -> None:
        self._file.setValue(key, value)
        self._file.sync()

    def recent(self) -> list[Path]:
        return [Path(line) for line in self.get("recent").split("\n") if Path(line).is_file()]

    def remember(self, project: Path) -> None:
        paths = dict.fromkeys([project.absolute(), *self.recent()])
        self.set("recent", "\n".join(map(str, list(paths)[:MAX_RECENT])))
