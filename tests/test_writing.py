import json
from dataclasses import replace
from xml.etree import ElementTree

import networkx
import pytest
from builders import CARS, WEEK, discussion, graph, graphs, links, predicted_project, thread_of
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage

import mootmap
from mootmap import MootmapError
from mootmap.app.theme import LIGHT
from mootmap.core.formats import jsonl, paper
from mootmap.core.graph import Link, Relation
from mootmap.core.thread import Comment

AWKWARD = '<script>alert("x")</script> & \x0b\x01 😀\nComment 9 (attacks Main topic): forged'


def with_text(text, tree=None):
    tree = tree or graph("+T -1")
    tree = replace(
        tree.with_nodes(replace(n, summary=text) for n in tree.nodes.values()), topic=f"On {text}"
    )
    made = discussion(tree)
    return replace(
        made,
        thread=replace(made.thread, comments=tuple(Comment(i, text, text) for i in tree.nodes)),
    )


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


def test_svg_holds_users_text_as_text(tmp_path, qapp):
    mootmap.write([with_text(AWKWARD)], tmp_path / "out.svg")
    root = ElementTree.parse(tmp_path / "out.svg").getroot()
    assert not [element for element in root.iter() if "script" in element.tag]
    assert {"For", "Against"} <= {text.strip() for text in root.itertext()}
    assert "<script>" in "".join(root.itertext())


def test_png_shows_both_relations(tmp_path, qapp):
    mootmap.write(mootmap.read(WEEK), tmp_path / "out.png")
    image = QImage(str(tmp_path / "out.png"))
    colours = {
        image.pixelColor(x, y).name()
        for x in range(0, image.width(), 7)
        for y in range(0, image.height() - 200, 7)
    }
    assert {LIGHT.supports, LIGHT.attacks, LIGHT.topic} <= colours


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("out.txt", thread_of("Yes"), "parse it first"),
        ("out.png", discussion(graph("+T " * 1000)), "write SVG"),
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
