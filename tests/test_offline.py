import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from exporting import program

from mootmap.app.cli import main


@pytest.fixture
def pack(default_models, tmp_path):
    path = tmp_path / "models.zip"
    assert main(["models", "pack", "--offline", "-o", str(path)]) == 0
    yield path
    path.unlink()


def test_with_a_model_pack_a_fresh_install_does_everything_and_opens_no_connection(pack, tmp_path):
    """strace sees every process and every library, in Python or not."""
    trace, home = tmp_path / "trace", tmp_path / "fresh"
    watch = [program("strace"), "-f", "--seccomp-bpf", "-e", "trace=socket,execve", "-o", trace]
    script = [sys.executable, Path(__file__).with_name("offline_run.py"), pack, tmp_path]
    environment = os.environ | {"MOOTMAP_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    try:
        said = subprocess.check_output([*watch, *script], env=environment, text=True, timeout=600)
    finally:
        shutil.rmtree(home, ignore_errors=True)
    assert "No thread could be held out" in said
    assert "SmolLM2-360M-Instruct, staged" in said
    assert ("ValueError" in said, "phones" in said) == (True, False)
    assert "Strongest arguments for" in (tmp_path / "report.html").read_text()
    assert trace.read_text().count("execve(") > 4
    assert "AF_INET" not in trace.read_text()


def test_another_or_a_cut_zip_file_is_no_model_pack(tmp_path, home, capsys):
    with zipfile.ZipFile(other := tmp_path / "other.zip", "w") as archive:
        archive.writestr("notes.txt", "x" * 100)
    (cut := tmp_path / "cut.zip").write_bytes(other.read_bytes()[:60])
    for path, cause in ((other, "not a model pack"), (cut, "cut short")):
        assert main(["models", "install", str(path)]) == 1
        assert cause in capsys.readouterr().err
    assert not list((home / "models").iterdir())
