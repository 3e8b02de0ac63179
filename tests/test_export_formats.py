"""Each format that programs read, opened by a reader that is not ours."""

import csv
import io
import json
import os
import re
from dataclasses import replace

import pytest
from builders import discussion, graph, graphs, predicted_project, thread_of
from exporting import SYNTAX, batches, chain, output_of, texts, with_text, with_texts
from hypothesis import Phase, example, given, settings
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

import mootmap
from mootmap import corrections
from mootmap.app.exports import dot, markdown
from mootmap.core.exports import aif, argdown, xlsx
from mootmap.core.exports import csv as csv_export
from mootmap.core.text import one_line, printable

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")
few = settings(max_examples=5, phases=[Phase.explicit, Phase.generate])
TWO = [discussion(graph("+T -1 ?1 +3")), discussion(replace(graph("-T"), topic="Cars"), "u")]
ARGUEBUF = """
import arguebuf, json, sys
loaded = getattr(arguebuf.load, sys.argv[1])(json.load(sys.stdin.buffer))
print(json.dumps([
    [node.plain_text for node in loaded.atom_nodes.values()],
    [[a.plain_text, type(s.scheme).__name__, b.plain_text] for s in loaded.scheme_nodes.values()
     for a in loaded.incoming_nodes(s) for b in loaded.outgoing_nodes(s)],
]))
"""


def csv_rows(discussions):
    written = csv_export.write(discussions).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(written, newline="")))


def xlsx_rows(discussions):
    book = CalamineWorkbook.from_filelike(io.BytesIO(xlsx.write(discussions)))
    return book.get_sheet_by_index(0).to_python()


@pytest.mark.parametrize("rows_of", [csv_rows, xlsx_rows])
def test_a_table_has_a_row_for_each_node_of_each_thread(rows_of):
    rows = [",".join(row[:12]) for row in rows_of([*TWO, thread_of(("Hi", "topic", "ann"))])]
    assert rows == [
        "thread,topic,id,reply_to,author,text,parent,relation,summary,stance,model,link_review",
        "t,Bins,1,,,Comment text 1,topic,supports,point 1,for,,",
        "t,Bins,2,,,Comment text 2,1,attacks,point 2,against,,",
        "t,Bins,3,,,Comment text 3,1,none,point 3,,,",
        "t,Bins,4,,,Comment text 4,3,supports,point 4,,,",
        "u,Cars,1,,,Comment text 1,topic,attacks,point 1,against,,",
        "t,Bins should be emptied weekly.,1,topic,ann,Hi,,,,,,",
    ]


def test_a_split_comment_gives_a_row_for_each_part(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        project.apply("t", corrections.split(project.graph("t"), project.threads["t"], "4", 8))
        rows = csv_rows(project.discussions())
    assert [(row[5], *row[13:15]) for row in rows[4:]] == [
        ("Comment", "4", "4"),
        ("text 4", "5", "4"),
    ]


@given(texts)
@example("'=1")
@example("'tis")
def test_no_csv_cell_is_a_formula_and_the_escape_can_be_undone(text):
    row = csv_rows([with_text(text)])[1]
    assert not [cell for cell in row if cell.startswith(tuple("=+-@\t\r"))]
    assert re.sub(r"^'(?='*[=+\-@\t\r])", "", row[5]) == text


@given(texts)
@example("=1+1")
@example("007")
@example("<r><t>markup</t></r>")
@example("<r>\r_x0041_</r>")
@example("".join(SYNTAX))
def test_xlsx_cells_are_the_text_itself(text):
    assert xlsx_rows([with_text(text)])[1][5] == text


@pytest.mark.parametrize(("name", "write"), [("aif", aif.write), ("xaif", aif.write_extended)])
def test_arguebuf_finds_the_statements_and_the_links(name, write):
    python = os.environ.get("ARGUEBUF_PYTHON", "python-with-arguebuf")
    written = write([*TWO, thread_of("".join(SYNTAX), topic="Raw")])
    statements, edges = json.loads(output_of(python, "-c", ARGUEBUF, name, input=written))
    points = [f"point {i}" for i in range(1, 5)]
    assert statements == ["Bins", *points, "Cars", "point 1", "Raw", "".join(SYNTAX)]
    assert edges == [
        ["point 1", "Support", "Bins"],
        ["point 2", "Attack", "point 1"],
        ["point 4", "Support", "point 3"],
        ["point 1", "Attack", "Cars"],
    ]


def test_aif_keeps_the_place_of_a_node_with_no_edge():
    nodes = json.loads(aif.write([TWO[0], thread_of(("Hi", None, "ann"))]))["nodes"]
    assert [node["mootmap"] for node in nodes if "parent" in node.get("mootmap", ())] == [
        {"id": "3", "text": "Comment text 3", "set_aside": True, "parent": "1"},
        {"id": "1", "text": "Hi", "author": "ann", "set_aside": False, "parent": "topic"},
    ]


def read_argdown(discussions, folder):
    (folder / "map.argdown").write_bytes(argdown.write(discussions))
    output_of("argdown", "json", "map.argdown", "out", "--throwExceptions", cwd=folder)
    found = json.loads((folder / "out" / "map.json").read_bytes())
    links = {(r["from"], r["relationType"], r["to"]) for r in found["relations"]}
    return found["statements"], links


def test_argdown_finds_the_links_of_several_threads_and_of_a_deep_one(tmp_path):
    statements, links = read_argdown(TWO, tmp_path)
    assert links == {
        ("c1", "support", "Topic"),
        ("c2", "attack", "c1"),
        ("c4", "support", "c3"),
        ("c1 of thread 2", "attack", "Topic of thread 2"),
    }
    assert statements["c3"]["data"] == {
        "id": "3",
        "text": "Comment text 3",
        "set_aside": True,
        "parent": "1",
    }
    _, links = read_argdown([chain(60)], tmp_path)
    assert links == {(f"c{i + 1}", "attack", f"c{i}" if i else "Topic") for i in range(60)}


@few
@given(batches)
@example([*SYNTAX, *(f"a{sign}b{sign}c {sign}" for sign in SYNTAX)])
def test_argdown_obeys_nothing_in_a_text(tmp_path_factory, each):
    statements, links = read_argdown([with_texts(each)], tmp_path_factory.mktemp("argdown"))
    assert len(statements) - 1 == len(links) == len(each)
    for i, text in enumerate(each, 1):
        (member,) = statements[f"c{i}"]["members"]
        assert statements[f"c{i}"]["data"]["text"] == text
        assert member.get("text", "").strip() == printable(one_line(text))
        assert not member.get("ranges")


def read_dot(discussions):
    laid_out = json.loads(output_of("dot", "-Tjson", input=dot.write(discussions)), strict=False)
    names = [node["name"] for node in laid_out["objects"]]
    labels = [[step.get("text", "") for step in n["_ldraw_"]] for n in laid_out["objects"]]
    edges = {(names[e["tail"]], e["label"], names[e["head"]]) for e in laid_out["edges"]}
    return [" ".join(filter(None, label)) for label in labels], edges


def test_graphviz_finds_the_trees():
    labels, edges = read_dot(TWO)
    assert labels[:3] == ["Bins", "For · #1 point 1", "Against · #2 point 2"]
    assert edges == {
        ("t1c1", "supports", "t1"),
        ("t1c2", "attacks", "t1c1"),
        ("t1c3", "none", "t1c1"),
        ("t1c4", "supports", "t1c3"),
        ("t2c1", "attacks", "t2"),
    }


@few
@given(batches)
def test_graphviz_draws_a_text_as_it_is(each):
    labels, edges = read_dot([with_texts(each)])
    assert len(edges) == len(each)
    for label, text in zip(labels[1:], each, strict=True):
        assert "".join(label.split()).endswith(printable("".join(text.split())))


def markdown_tokens(discussions):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.parse(markdown.write(discussions).decode())


@given(graphs(max_size=6))
def test_markdown_nests_as_the_tree_does(tree):
    items = [t for t in markdown_tokens([discussion(tree)]) if t.type == "list_item_open"]
    depths = [len(list(tree.ancestors(node.id))) for node in tree.descendants()]
    assert [(item.level + 1) // 2 for item in items] == depths


def test_markdown_continues_a_deep_branch_under_a_heading():
    tokens = markdown_tokens([chain(20)])
    assert sum(token.type == "list_item_open" for token in tokens) == 20
    assert "Replies to \\#18" in [token.content for token in tokens]


@given(texts)
@example("\n".join(SYNTAX))
@example("".join(SYNTAX))
def test_markdown_obeys_nothing_in_a_text(text):
    tokens = markdown_tokens([with_text(text, graph("+T"))])
    blocks = {token.type.rsplit("_", 1)[0] for token in tokens}
    assert blocks <= {"heading", "paragraph", "inline", "bullet_list", "list_item", "blockquote"}
    inline = [token.children for token in tokens if token.type == "inline"]
    marks = [child.type for line in inline for child in line if child.type != "text"]
    assert marks == ["strong_open", "strong_close"]
    assert one_line(" ".join(line[0].content for line in inline[3:])) == printable(one_line(text))


def test_a_suffix_or_a_format_name_chooses_the_format(tmp_path):
    for name, key in (("a.json", "nodes"), ("a.aif", "nodes"), ("a.xaif", "AIF")):
        mootmap.write(TWO, tmp_path / name)
        assert key in json.loads((tmp_path / name).read_text())
