import csv
import json
import subprocess
import sys
from dataclasses import replace

import networkx
import pytest
from builders import (
    CARS,
    discussion,
    graph,
    graphs,
    links,
    on_disk,
    predicted_project,
    thread_of,
)
from driving import answering, choosing, click, press, run
from exporting import AWKWARD, chain, with_text
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError
from mootmap.app.cli import main
from mootmap.app.writing import WRITERS
from mootmap.core.formats import jsonl, paper
from mootmap.core.graph import Link, Relation


@given(graphs(), st.text() | st.just("a\u2028b\r\x85"))
def test_jsonl_comes_back_the_same(tree, text):
    original = with_text(text, tree)
    written = jsonl.write([original]).decode()
    assert len(written.splitlines()) == 1
    assert mootmap.read_text(written) == [original]


@given(graphs())
def test_the_text_form_comes_back_as_the_same_tree_whatever_summaries_say(tree):
    (back,) = mootmap.read_text(paper.write([with_text(AWKWARD, tree)]).decode())
    assert links(back.graph) == links(tree)


def test_set_aside_comments_are_kept_or_left_out_with_their_replies(tmp_path):
    for clean, expected in ((False, ["1", "2", "3", "4"]), (True, ["1", "4"])):
        mootmap.write([discussion(graph("+T ?1 -2 -1"))], tmp_path / "out.jsonl", clean=clean)
        assert [
            n["id"] for n in json.loads((tmp_path / "out.jsonl").read_text())["nodes"]
        ] == expected


def test_a_cleaned_export_keeps_the_numbers_that_the_window_shows():
    (pasted,) = mootmap.read_text("First\nSecond")
    first, second = pasted.shown.nodes.values()
    nodes = [
        replace(first, link=Link("topic", Relation.NONE)),
        replace(second, link=Link("topic", Relation.ATTACKS)),
    ]
    cleaned = replace(pasted, graph=pasted.shown.with_nodes(nodes)).cleaned()
    assert b"Comment 2 (attacks" in paper.write([cleaned])


def test_the_text_form_can_be_scored_against_its_source(tmp_path):
    mootmap.write(mootmap.read(CARS), tmp_path / "out.txt")
    assert mootmap.score(mootmap.read(CARS), mootmap.read(tmp_path / "out.txt")).mean.rouge2 == 1


def test_graphml_holds_every_thread_and_users_text_as_text(tmp_path):
    mootmap.write([with_text(AWKWARD), *mootmap.read(CARS)], tmp_path / "out.graphml")
    back = networkx.read_graphml(tmp_path / "out.graphml")
    assert len(back) == 3 + 12
    assert back.edges["t/2", "t/1"]["relation"] == "attacks"
    assert back.nodes["t/2"]["stance"] == "against"
    assert back.nodes["t/2"]["text"].startswith('<script>alert("x")</script> &')


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("out.txt", thread_of("Yes"), "parse it first"),
        ("out.xlsx", thread_of("Long " * 7000), "comment '1' is longer than"),
    ],
)
def test_a_failed_export_leaves_the_old_file(tmp_path, qapp, name, content, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(MootmapError, match=cause):
        mootmap.write([content], tmp_path / name)
    assert (tmp_path / name).read_text() == "old"
    assert not list(tmp_path.glob(".*"))


def test_an_export_never_replaces_a_project(tmp_path):
    predicted_project(tmp_path / "p.mootmap").close()
    with pytest.raises(MootmapError, match="this is a project"):
        mootmap.write(mootmap.read(CARS), tmp_path / "p.mootmap", "jsonl")


@pytest.mark.parametrize("to", [name for name in WRITERS if name != "text"])
def test_every_format_takes_unparsed_and_empty_threads(tmp_path, qapp, to):
    empty = replace(thread_of(), thread=replace(thread_of().thread, id="empty"))
    unparsed = thread_of("Yes", ("[deleted]", "1"), ("No", "2", "ann"))
    mootmap.write([unparsed, empty], tmp_path / "out", to, clean=True, pseudonymise=True)
    assert (tmp_path / "out").stat().st_size > 200


@pytest.mark.parametrize("to", WRITERS)
def test_no_format_recurses_or_swells_on_a_deep_chain(tmp_path, qapp, to):
    mootmap.write([chain(1200)], tmp_path / "out", to)
    assert (tmp_path / "out").stat().st_size < (1e7 if to in ("svg", "png") else 1.5e6)


def test_a_branch_keeps_its_path_its_stances_and_its_numbers(tmp_path):
    source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    mootmap.write([discussion(graph("+T -T -2 +2 -3 ?3"))], source)
    assert main(["convert", str(source), "-o", str(out), "--branch", "#3"]) == 0
    (back,) = mootmap.read(out)
    assert links(back.graph) == "-T -2 -3 ?3"
    assert back.graph.stances == {"2": "against", "3": "for", "5": "against"}


@pytest.mark.parametrize(
    ("threads", "branch", "cause"),
    [(1, "9", "no comment '9'"), (1, "2", "is set aside"), (2, "1", "there are 2")],
)
def test_a_branch_that_cannot_be_taken_is_refused(tmp_path, threads, branch, cause):
    with pytest.raises(MootmapError, match=cause):
        mootmap.write(
            [discussion(graph("+T ?1"))] * threads, tmp_path / "o.csv", branch=branch, clean=True
        )


def test_help_loads_no_writer():
    code = "import sys, mootmap.app.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PySide6", "docx", "xlsxwriter", "jinja2", "networkx"} & set(loaded)


def test_an_analyst_pins_a_quotation_and_exports_its_branch(opened, path, tmp_path):
    click(opened, "2")
    press("p")
    assert opened.bench.inspector.pin.isChecked()
    assert [node.pinned for node in on_disk(path).nodes.values()] == [False, True, False, False]

    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("csv"))
        dialog.scope.setCurrentText("The branch at #2, with the path to it")
        dialog.pseudonymise.click()
        dialog.ok.click()

    answering(choose, choosing(tmp_path / "out.csv"))
    run(opened, "export")
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [(row["thread"], row["id"], row["pinned"]) for row in rows] == [
        ("thread-1", "1", ""),
        ("thread-1", "2", "yes"),
    ]
    run(opened, "undo")
    assert not on_disk(path).nodes["2"].pinned


def test_a_pin_outlasts_a_merge_and_an_import(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        project.apply("t", mootmap.corrections.set_pin(project.graph("t"), ["4"], True))
        project.apply("t", mootmap.corrections.merge(project.graph("t"), ["1", "4"]))
        merged = project.discussions()
    with mootmap.Project.create(tmp_path / "q.mootmap", merged, "bob") as project:
        assert [len(n.origins) for n in project.graph("t").nodes.values() if n.pinned] == [2]
