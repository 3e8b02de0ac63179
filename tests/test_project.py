import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from builders import discussion, graph, links, predicted_project, thread_of

import mootmap
from mootmap import MootmapError, Project, corrections
from mootmap.core.graph import Graph


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work" / "bins.mootmap"


def test_undo_and_redo_survive_a_restart(path):
    with predicted_project(path) as project:
        project.apply("t", corrections.flip(project.graph("t"), "2"))
        project.apply("t", corrections.set_topic(project.graph("t"), "Weekly bins"))
        project.undo()
    with Project(path, "ann") as project:
        assert (links(project.graph("t")), project.graph("t").topic) == ("+T -1 -1 +T", "Bins")
        project.redo()
        assert project.graph("t").topic == "Weekly bins"
        assert project.undo()
        assert project.undo()
        assert not project.undo()
        assert links(project.graph("t")) == "+T +1 -1 +T"
        project.apply("t", corrections.flip(project.graph("t"), "1"))
        assert not project.redo()


def test_an_edit_outlives_a_process_that_dies_at_once(path):
    predicted_project(path).close()
    script = """import os, sys, mootmap
project = mootmap.Project(sys.argv[1])
project.apply("t", mootmap.corrections.flip(project.graph("t"), "1"))
os._exit(9)"""
    assert subprocess.call([sys.executable, "-c", script, path]) == 9
    with Project(path) as project:
        assert links(project.graph("t")) == "-T +1 -1 +T"


def test_an_open_project_is_one_whole_file_with_one_writer(path, tmp_path):
    with predicted_project(path) as project:
        project.apply("t", corrections.flip(project.graph("t"), "2"))
        assert list(path.parent.iterdir()) == [path]
        copy = shutil.copy(path, tmp_path / "copy.mootmap")
        assert mootmap.read(copy) == mootmap.read(path) == project.discussions()
        with pytest.raises(MootmapError, match="already open"):
            Project(path)


def test_a_parse_cut_short_leaves_the_earlier_prediction(path):
    with predicted_project(path) as project:
        project.start_prediction("t", replace(Graph.unparsed(project.threads["t"]), model="m"))
        assert links(project.graph("t")) == ".T .T .T .T"
    with Project(path) as project:
        assert links(project.graph("t")) == "+T +1 -1 +T"
        assert project.unfinished_prediction("t")


def test_a_newer_copy_adds_its_comments_and_keeps_the_edits(path):
    with predicted_project(path) as project:
        project.apply("t", corrections.flip(project.graph("t"), "2"))
        newer = replace(discussion(graph("+T +T +T +T +T")), graph=None)
        assert [project.add([newer.under("Retitled")]).comments for _ in range(2)] == [1, 0]
        assert links(project.graph("t")) == "+T -1 -1 +T .T"
        assert not project.is_parsed("t")


def test_another_thread_with_the_same_id_stays_apart(path):
    with Project.create(path, [thread_of("Yes", "No")]) as project:
        assert project.add([thread_of("Rats", "Foxes")]).threads == ["t-2"]
        assert [c.text for c in project.threads["t"].comments] == ["Yes", "No"]


def test_corrections_in_an_exported_file_outlast_the_next_parse(path, tmp_path):
    with predicted_project(path) as project:
        project.apply("t", corrections.flip(project.graph("t"), "2"))
        mootmap.write(project.discussions(), tmp_path / "out.jsonl")
    with Project.create(
        tmp_path / "second.mootmap", mootmap.read(tmp_path / "out.jsonl")
    ) as second:
        assert not second.gold
        second.start_prediction("t", graph("+T +T +T +T", model="m"))
        assert links(second.graph("t")) == "+T -1 +T +T"


def test_two_pastes_that_share_a_comment_stay_apart(path):
    with Project.create(path, mootmap.read_text("I agree\nBins smell")) as project:
        project.add(mootmap.read_text("I agree\nTax cars\nWalk"))
        assert [len(thread.comments) for thread in project.threads.values()] == [2, 3]


def test_a_colleagues_corrections_are_added_and_ones_own_are_kept(path, tmp_path):
    with predicted_project(path) as mine, predicted_project(tmp_path / "theirs.mootmap") as theirs:
        mine.apply("t", corrections.confirm_link(mine.graph("t"), "1"))
        for node in "12":
            theirs.apply("t", corrections.flip(theirs.graph("t"), node))
        imported = mine.add(theirs.discussions())
        assert links(mine.graph("t")) == "+T -1 -1 +T"
        assert "differs in 1 correction; the project kept its own" in str(imported)


def test_search_takes_text_as_text(path):
    with Project.create(path, [thread_of("I don't MIND", 'a "50%" rise', "Größe")]) as project:
        found = [
            project.search(query) for query in ("don't mind", '"50%', "GRÖSSE", "weekly", "zebra")
        ]
    assert found == [{"t": ["1"]}, {"t": ["2"]}, {"t": ["3"]}, {"t": []}, {}]


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer Mootmap"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_text("id,text\n" * 100), "not a Mootmap project"),
        (lambda path: path.write_text(""), "not a Mootmap project"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_and_left_alone(path, spoil, cause):
    predicted_project(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(MootmapError, match=f"bins.mootmap: .*{cause}"):
        Project(path)
    assert path.read_bytes() == before


def test_an_edit_that_cannot_be_saved_does_not_show(path):
    predicted_project(path).close()
    with Project(path, read_only=True) as project:
        with pytest.raises(MootmapError, match="read-only"):
            project.apply("t", corrections.flip(project.graph("t"), "2"))
        assert links(project.graph("t")) == "+T +1 -1 +T"


def test_nothing_recurses_on_a_deep_thread(path, tmp_path):
    chain = graph("+T " + " ".join(f"-{i}" for i in range(1, 5000)))
    with Project.create(path, [discussion(chain)]) as project:
        project.apply("t", corrections.flip(project.graph("t"), "1"))
        mootmap.write(project.discussions(), tmp_path / "deep.graphml")
        assert mootmap.score([discussion(chain)], project.discussions()).mean.stance_f1 == 0
