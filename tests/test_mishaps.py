"""What goes wrong on real machines. Each gets a clear message, and costs nothing."""

import os
import random
import resource
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from builders import links, on_disk, predicted_project
from driving import run
from PySide6.QtWidgets import QApplication

import mootmap
from mootmap import MootmapError, Project, corrections
from mootmap.app.cli import main
from mootmap.app.dialogs.failure import FailureDialog

ROOT = Path(__file__).parent.parent


def test_killing_the_app_loses_nothing(default_models):
    command = [sys.executable, ROOT / "benchmarks" / "kills.py", "--kills", "4"]
    assert "1 targets met, 0 missed" in subprocess.check_output(command, text=True)


@contextmanager
def full_disk():
    """No file can grow past its first kilobyte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes nobody meanwhile."""
    user = os.geteuid()
    closed = {
        p: p.stat().st_mode
        for p in (folder, *folder.parents)
        if p == folder or not p.stat().st_mode & 1
    }
    for each in closed:
        each.chmod(0o555 if each == folder else closed[each] | 1)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for each, mode in closed.items():
            each.chmod(mode)


def test_a_full_disk_refuses_the_edit_and_the_next_one_works(opened, path):
    opened.workspace.select("2")
    with full_disk():
        run(opened, "flip")
    assert "is full; nothing was changed" in opened.banner.message.text()
    assert links(opened.workspace.graph) == links(on_disk(path)) == "+T +1 -1 +T"
    run(opened, "flip")
    assert links(on_disk(path)) == "+T -1 -1 +T"


def test_a_full_disk_leaves_the_old_export_and_no_scraps(path, tmp_path):
    (out := tmp_path / "out.xlsx").write_text("old")
    with predicted_project(path) as project:
        before = set(tmp_path.iterdir())
        for write in (project.save_copy, lambda to: mootmap.write(project.discussions(), to)):
            with full_disk(), pytest.raises(MootmapError, match=r"out\.xlsx: .*(full|too large)"):
                write(out)
    assert (out.read_text(), set(tmp_path.iterdir())) == ("old", before)


def test_a_read_only_folder_refuses_the_edit_and_can_be_saved_elsewhere(tmp_path):
    with predicted_project(path := tmp_path / "shelf" / "bins.mootmap") as project:
        action = corrections.flip(project.graph("t"), "2")
        with read_only(path.parent), pytest.raises(MootmapError, match="folder is read-only"):
            project.apply("t", action)
        project.save_copy(tmp_path / "copy.mootmap")
    assert links(on_disk(path)) == links(on_disk(tmp_path / "copy.mootmap")) == "+T +1 -1 +T"


def test_a_second_window_is_told_that_the_project_is_open(opened, path, tmp_path, capsys):
    assert main(["team", "merge", str(path), str(path)]) == 1
    assert "already open" in capsys.readouterr().err
    assert main(["convert", str(path), "-o", str(tmp_path / "out.csv")]) == 0


def test_damage_anywhere_in_a_project_is_named_or_harmless(path):
    sound, chance = (ROOT / "tests" / "stored" / "project-2.mootmap").read_bytes(), random.Random(0)
    used, refused = [place for place, byte in enumerate(sound) if byte], 0
    for _ in range(1500):
        data = bytearray(sound)
        data[chance.choice(used)] = chance.choice(b"\0\xffa1 ")
        path.write_bytes(data)
        refused += 1
        with suppress(MootmapError), Project(path) as project:
            assert project.discussions()
            refused -= 1
    assert refused > 400


def test_an_unexpected_error_gives_a_log_without_the_comment(opened, tmp_path):
    text = opened.workspace.thread.comments[0].text
    for _ in range(2):
        try:
            int(text)
        except ValueError as error:
            opened.report(error)
    (dialog,) = opened.findChildren(FailureDialog)
    dialog.copy.click()
    log = QApplication.clipboard().text()
    assert log.count("ValueError\n  tests/test_mishaps.py:") == 1
    assert text not in log
    assert str(ROOT) not in log
    dialog.close()
