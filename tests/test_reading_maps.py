"""Argument maps from other tools, and our own exports read back."""

import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from builders import discussion, graph, graphs, links, predicted_project, thread_of
from exporting import chain, texts, with_text
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import corrections
from mootmap.core.formats import maps
from mootmap.core.graph import Relation
from mootmap.core.thread import Comment

CLAIMS = ["Go weekly", "Rats breed", "Lids keep them out"]
KIALO = "Discussion Title: Bins\n\n1. Go weekly\n1.1. Pro: Rats breed\n1.1.1. Con: " + CLAIMS[2]
ARGDOWN = "[W]: Go *weekly* // aside\n  + <R>: Rats breed #pests\n    - Lids keep\n      them out\n"
BRAT = (
    "T1\tMajorClaim 0 9\tGo weekly\nT3\tPremise 30 48\tLids keep them out\n"
    "T2\tClaim 12 22\tRats breed\nA1\tStance T2 For\nR1\tattacks Arg1:T3 Arg2:T2\t\n"
)
ARROWS = [("1", "s"), ("s", "0"), ("2", "a"), ("a", "1")]
AIF = {
    "nodes": [{"nodeID": i, "type": "I", "text": text} for i, text in enumerate(CLAIMS)]
    + [{"nodeID": i, "type": kind, "text": "Ann: hi"} for i, kind in [("s", "RA"), ("a", "CA")]]
    + [{"nodeID": "l", "type": "L", "text": "Ann: hello"}],
    "edges": [{"fromID": a, "toID": b} for a, b in ARROWS],
}
ARGUEBUF = {
    "nodes": {str(i): {"atom": {"text": text}} for i, text in enumerate(CLAIMS)}
    | {"s": {"scheme": {"support": "DEFAULT"}}, "a": {"scheme": {"attack": "DEFAULT"}}},
    "edges": {a + b: {"source": a, "target": b} for a, b in ARROWS},
    "majorClaim": "0",
}
MAPS = {
    "Kialo": KIALO,
    "Argdown": ARGDOWN,
    "brat": BRAT,
    "AIF": AIF,
    "xAIF": {"AIF": AIF},
    "arguebuf": ARGUEBUF,
}
READ_BACK = ["csv", "xlsx", "aif", "xaif", "argdown"]


def sentences(tree):
    said = {"topic": tree.topic} | {i: node.summary for i, node in tree.nodes.items()}
    return {f"{said[i]} {n.link.relation} {said[n.link.parent]}" for i, n in tree.nodes.items()}


@pytest.mark.parametrize("tool", MAPS)
def test_every_tool_gives_the_same_gold_tree(read, path, tool):
    (found,) = read(MAPS[tool], "map.txt")
    expected = {"Rats breed supports Go weekly", "Lids keep them out attacks Rats breed"}
    assert (sentences(found.graph), found.notes) == (expected, ())
    with mootmap.Project.create(path, [found]) as project:
        assert sentences(project.gold["map"]) == expected


def test_a_claim_with_two_parents_is_kept_once_and_its_other_link_listed(read):
    (found,) = read(KIALO + "\n1.2. Con: -> See 1.1.1.\n", "map.txt")
    assert links(found.graph) == "+T -1.1"
    assert "Left out: “Lids keep them out” attacks “Go weekly”." in found.notes


def test_premises_support_their_argument_and_it_its_conclusion(read):
    source = "<Pests>: Think of pests\n\n(1) Rats breed\n(2) Rats bite\n----\n(3) [W]: Go weekly\n"
    assert sentences(read(source, "map.argdown")[0].graph) == {
        "Think of pests supports Go weekly",
        "Rats breed supports Think of pests",
        "Rats bite supports Think of pests",
    }


@given(st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2), max_size=12))
def test_any_map_becomes_a_tree_with_every_statement_and_lists_what_does_not_fit(pairs):
    statements = {name: maps.Statement(name) for name in "abcdef"}
    edges = [maps.Edge(a, b, Relation.ATTACKS) for a, b in pairs]
    found = maps.fitted("t", "Title", statements, edges)
    kept = sentences(found.graph)
    said = {found.graph.topic, *(node.summary for node in found.graph.descendants())}
    assert said >= statements.keys()
    for a, b in pairs:
        assert (f"{a} attacks {b}" in kept) != (f"Left out: “{a}” attacks “{b}”." in found.notes)


def written_and_read(discussions, to):
    with tempfile.TemporaryDirectory() as folder:
        mootmap.write(discussions, Path(folder, "out"), to)
        return mootmap.read(Path(folder, "out"))


@pytest.mark.parametrize("to", READ_BACK)
@given(graphs(max_size=6), texts)
def test_an_export_comes_back_with_the_same_text_and_tree(to, tree, text):
    (back,) = written_and_read([with_text(text, tree)], to)
    assert {i: n.link for i, n in back.graph.nodes.items()} == {
        i: n.link for i, n in tree.nodes.items()
    }
    assert [comment.text for comment in back.thread.comments] == [text] * len(tree.nodes)


@pytest.mark.parametrize("to", READ_BACK)
def test_several_threads_and_a_deep_chain_come_back(to):
    threads = [chain(60), discussion(graph("+T ?1 -2"), "u")]
    back = written_and_read(threads, to)
    assert [(d.thread.id, d.graph.topic, sentences(d.graph)) for d in back] == [
        (d.thread.id, d.graph.topic, sentences(d.graph)) for d in threads
    ]


@pytest.mark.parametrize("to", ["jsonl", "csv", "xlsx"])
def test_times_and_the_sources_columns_come_back(to):
    comment = Comment("1", "Rats", time="1 Feb", fields=(("Note", "=1"), ("Ward", "North")))
    thread = replace(thread_of().thread, comments=(comment,))
    assert written_and_read([mootmap.Discussion(thread)], to)[0].thread.comments == (comment,)


@pytest.mark.parametrize("to", ["jsonl", "csv", "xlsx"])
def test_a_pin_comes_back(path, to):
    with predicted_project(path) as project:
        project.apply("t", corrections.set_pin(project.graph("t"), ["2"], True))
        (back,) = written_and_read(project.discussions(), to)
    assert [node.pinned for node in back.graph.nodes.values()] == [False, True, False, False]


def test_no_break_spaces_lose_no_span_or_link_of_a_brat_file(read):
    plain, pasted = (read(text, "e.ann")[0] for text in (BRAT, BRAT.replace(" ", "\xa0")))
    assert pasted.graph == plain.graph
