"""tests/stored has a project of each format, and its export by the release that saved it.

Every later release must open them whole. Add a pair with each format, and never change one.
"""

import json
import shutil
from pathlib import Path

import pytest
from builders import links

import mootmap
from mootmap.core.formats import jsonl
from mootmap.core.reshaping import by_comment
from mootmap.core.store import schema

STORED = Path(__file__).parent / "stored"
every_format = pytest.mark.parametrize("version", range(1, schema.VERSION + 1))


def assert_holds(discussions, version):
    expected = json.loads((STORED / f"project-{version}.jsonl").read_bytes())
    found = json.loads(jsonl.write(discussions))
    for node, now in zip(expected.pop("nodes"), found["nodes"], strict=True):
        assert node == {key: now.get(key) for key in node}
    assert all(found[key] == value for key, value in expected.items() if key != "format")


@every_format
def test_a_stored_project_opens_whole_and_can_be_worked_on(path, version):
    shutil.copyfile(STORED / f"project-{version}.mootmap", path)
    before = path.read_bytes()
    assert_holds(mootmap.read(path), version)
    assert path.read_bytes() == before
    with mootmap.Project(path, "ann") as project:
        assert_holds(project.discussions(), version)
        assert project.setting("guidance") == "Be generous."
        assert links(project.gold["t"]) == links(by_comment(project.graph("t")))
        assert project.undo()
        assert project.redo()
    assert_holds(mootmap.read(path), version)


@every_format
def test_a_stored_export_is_read_whole(version):
    assert_holds(mootmap.read(STORED / f"project-{version}.jsonl"), version)


def test_every_format_of_jsonl_is_stored():
    stored = {json.loads(file.read_bytes())["format"] for file in STORED.glob("*.jsonl")}
    assert stored == set(range(1, jsonl.FORMAT + 1))
