"""The import's preview, the thread picker, and dropping a file on the window."""

import gzip
import json

from builders import rows
from driving import answering
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_the_preview_settles_an_ambiguous_column_and_other_columns_filter(window, tmp_path):
    (tmp_path / "c.csv").write_text(
        "a,b,ward\n"
        "The rats are back in our street,The foxes are back in our garden,North\n"
        "The lids do not close any more,The gulls open every bag we leave,South\n"
    )
    could_import = []

    def answer(dialog):
        could_import.append(dialog.ok.isEnabled())
        pick(dialog.preview.boxes["b"], "Text")
        dialog.ok.click()

    answering(answer)
    window.open(tmp_path / "c.csv")
    workspace = window.workspace
    assert could_import == [False]
    pick(window.bench.filters.boxes["column"], "ward: South (1)")
    (passing,) = workspace.lens.filter.select(workspace.view)
    assert workspace.thread.by_id[passing].text == "The gulls open every bag we leave"


def test_the_preview_changes_the_encoding(window, tmp_path):
    (tmp_path / "c.csv").write_bytes("comment\nKoš je plný, řekl\n".encode("cp1250"))

    def answer(dialog):
        pick(dialog.encoding, "Central European (Windows-1250)")
        dialog.ok.click()

    answering(answer)
    window.open(tmp_path / "c.csv")
    assert window.workspace.thread.comments[0].text == "Koš je plný, řekl"


def test_a_dropped_dump_offers_its_threads(window, tmp_path):
    records = [
        {"id": name[:2], "link_id": f"t3_{name}", "parent_id": f"t3_{name}", "body": name}
        for name in ("bins", "buses")
    ]
    dump = tmp_path / "RC.gz"
    dump.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))

    def answer(picker):
        picker.search.setText("buses")
        picker.all.click()
        picker.ok.click()

    answering(answer)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(dump)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, *keys))
    (imported,) = window.workspace.project.discussions()
    assert rows(imported) == [("bu", "topic", None, "buses")]
