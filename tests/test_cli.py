import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from builders import CARS, WEEK

from mootmap.app.cli import COMMANDS, build_parser, main

ROOT = Path(__file__).parent.parent
MOOTMAP = Path(sys.executable).with_name("mootmap")


def test_parse_then_score(small_gguf, tmp_path, capsys):
    out = tmp_path / "out.jsonl"
    assert (
        main(
            [
                "parse",
                str(CARS),
                "-o",
                str(out),
                "--model",
                str(small_gguf),
                "--keep-all",
                "--offline",
            ]
        )
        == 0
    )
    assert capsys.readouterr().out == ""
    nodes = json.loads(out.read_text())["nodes"]
    assert [node["id"] for node in nodes] == [str(i) for i in range(1, 12)]
    assert all(node["relation"] in ("supports", "attacks") for node in nodes)
    assert all(0 < len(node["summary"].split()) <= 25 for node in nodes)
    assert main(["score", str(CARS), str(out), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert scores["position_f1"] == pytest.approx(2 * 11 / (11 + 12))  # Gold sets one aside.
    assert scores["notes"] == ["Reply links were given."]


def test_a_table_without_replies_is_taken_as_independent_and_says_so(
    default_models, tmp_path, capsys
):
    (tmp_path / "answers.csv").write_text("comment\nYes please.\nYou are wrong about that.\n")
    arguments = [
        "parse",
        str(tmp_path / "answers.csv"),
        "-o",
        str(tmp_path / "out.jsonl"),
        "--topic",
        "Weekly bins",
    ]
    assert main(arguments) == 0
    assert "independent responses" in capsys.readouterr().err
    thread = json.loads((tmp_path / "out.jsonl").read_text())
    assert (thread["topic"], [node["parent"] for node in thread["nodes"]]) == (
        "Weekly bins",
        ["topic", "topic"],
    )


def test_models_path_prints_only_the_path(default_models, capsys):
    assert main(["models", "path", "--offline"]) == 0
    assert capsys.readouterr().out == f"{default_models.gguf}\n"


def test_pictures_need_no_display(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("QT_QPA_PLATFORM")
    subprocess.run([MOOTMAP, "convert", WEEK, "-o", tmp_path / "tree", "--to", "png"], check=True)
    assert (tmp_path / "tree").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert missing.csv -o old.jsonl", "missing.csv: No such file"),
        ("convert in.jsonl -o old.pptx", "old.pptx: not a format"),
        ("convert in.jsonl -o nowhere/out.jsonl", "folder does not exist"),
        ("convert in.jsonl -o in.jsonl", "would replace the input"),
        ("convert in.jsonl -o old.jsonl --thread x", "no thread 'x'"),
        ("parse in.jsonl -o old.jsonl --offline", "not on this machine"),
        ("parse in.jsonl -o old.jsonl --model models/gone.gguf", "gone.gguf: no such model"),
        ("parse in.jsonl -o old.jsonl --model in.jsonl", "in.jsonl: damaged, or not a GGUF"),
        ("score in.jsonl old.jsonl", "old.jsonl: not valid JSON"),
    ],
)
def test_a_failure_is_one_line_and_leaves_the_old_output(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_bytes(WEEK.read_bytes())
    Path("old.jsonl").write_text("old")
    assert main(arguments.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert Path("old.jsonl").read_text() == "old"


@pytest.mark.parametrize(
    ("script", "unneeded"),
    [
        ("mootmap.app.cli.main(['--help'])", "PySide6 numpy sqlite_utils"),
        ("mootmap.app.cli.build_parser(); mootmap.read", "PySide6 scipy networkx"),
        ("import mootmap.app.main", "numpy sqlite_utils filelock"),
    ],
)
def test_starting_loads_no_model_and_nothing_that_is_not_needed_yet(script, unneeded):
    report = "import atexit, sys, mootmap.app.cli; atexit.register(lambda: print(*sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", f"{report}; {script}"], text=True)
    assert {*unneeded.split(), "llama_cpp", "onnxruntime", "torch"} & {*loaded.split()} == set()


def test_every_option_is_documented(capsys):
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for command in (
        *COMMANDS,
        "models path",
        "models pack",
        "models install",
        "team hand-out",
        "team merge",
    ):
        with pytest.raises(SystemExit):
            build_parser().parse_args([*command.split(), "--help"])
        options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
        assert [word for word in (f"mootmap {command}", *options) if word not in manual] == []


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [
        p.parent
        for top in ("app", "core", "resources", "training")
        for p in (ROOT / top).rglob("*.py")
    ]
    assert set(listed) == {
        "mootmap",
        *(".".join(("mootmap", *f.relative_to(ROOT).parts)) for f in folders),
    }
