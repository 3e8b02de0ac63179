"""Asks where to write a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from mootmap.app.settings import Settings


def choose_target(
    window: QWidget, settings: Settings, title: str, name: str, suffix: str
) -> Path | None:
    dialog = QFileDialog(window, title, settings.get("folder") or str(Path.home()), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(name + suffix)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        settings.set("folder", str(path.parent))
    return path
