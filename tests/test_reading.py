import csv
import io
import json

import pytest
from builders import links, rows
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError
from mootmap.core.formats import account

TABLE = "id,parent,author,text\n1,,ann,It costs £5 – too much\n2,1,ben,Café owners don’t mind\n"
PAPER = """Main topic: Bins should be emptied weekly.

Comment 1: Rats are <b>everywhere</b> &amp; so are foxes.

Comment 2: <blockquote> Rats are everywhere </blockquote> Not if x < 3.

Comment 3: Nice weather.
"""
PAPER_GRAPH = "Comment 1 (supports main topic): Rats\n\nComment 2 (attacks Comment 1): No rats"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", " , "),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Comments,,,\n,,,\n" + TABLE.replace("\n", "\n,,,\n\n"),
        TABLE.replace("id,parent,author,text", "Comment ID,Parent ID,USER,Comment"),
        TABLE.replace("2,1,", "2,1.0,").replace("1,,", "1,NaN,"),
        TABLE.replace("2,1,", "2,1.00E+00,"),
        TABLE.replace("2,1,", "2,１,"),
        TABLE + "Total,1,,\n",
        TABLE.replace("2,1,", "2,1E+00,"),
        TABLE + TABLE,
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, saved):
    (discussion,) = read(saved)
    assert rows(discussion) == [
        ("1", "topic", "ann", "It costs £5 – too much"),
        ("2", "1", "ben", "Café owners don’t mind"),
    ]
    assert discussion.thread.topic == "bins"


def test_broken_reply_links_are_reported_and_lose_no_comment(read):
    (discussion,) = read("id,parent,text\na,,A\nb,gone,B\nc,c,C\nd,e,D\ne,d,E\n")
    assert [c.reply_to for c in discussion.thread.comments] == ["topic", None, None, None, "d"]
    assert len(discussion.notes) == 3


def test_comments_without_ids_are_known_by_content_not_row(read):
    first, second = (
        read(text)[0].thread for text in ("text\nYes\nNo\nYes\n", "text\nNew\nNo\nYes\nYes\n")
    )
    assert first.independent
    assert len(first.by_id) == 3
    assert first.by_id.items() < second.by_id.items()


def test_commas_are_text_in_a_table_of_one_column(read):
    comments = read('Comment\nYes, please\n"No; never"\n')[0].thread.comments
    assert [comment.text for comment in comments] == ["Yes, please", "No; never"]


@pytest.mark.parametrize(
    "table",
    [
        "Date,Type,Details\n1,Complaint,Rats again\n2,Feedback,Fine by me\n",
        "respondent,answer,comments\n1,Yes,Rats again\n2,No,Fine by me\n",
        "Name,Your comment\nann,Rats again\nben,Fine by me\n",
        "Timestamp,What do you think of the bins?\n1,Rats again\n2,Fine by me\n",
        "post_id,comment\np1,Rats again\np1,Fine by me\n",
        "id,post_id,parent_id,body\na,p1,p1,Rats again\nb,p1,a,Fine by me\n",
    ],
)
def test_the_column_of_comments_is_found(read, table):
    (discussion,) = read(table)
    assert [c.text for c in discussion.thread.comments] == ["Rats again", "Fine by me"]
    assert not any("Ignored" in note for note in discussion.notes)


def test_a_title_over_lines_is_the_topic():
    thread = mootmap.read_text("Weekly bins\n\nOne.\nTwo.\nThree.")[0].thread
    assert (thread.topic, len(thread.comments)) == ("Weekly bins", 3)


def test_a_thread_column_splits_a_table(read):
    found = read("thread,topic,id,text\na,Bins,1,Yes\nb,Buses,1,No\n,,2,Late\na,,2,Rats\n")
    assert [(d.thread.id, d.thread.topic, len(d.thread.comments)) for d in found] == [
        ("a", "Bins", 2),
        ("b", "Buses", 2),
    ]


def test_a_corpus_file_brings_its_gold_trees(read):
    file = io.StringIO()
    csv.writer(file).writerows(
        [
            ["", "topics", "comments", "summaries"],
            [20, "Bins", PAPER, PAPER_GRAPH],
            [21, "Buses", "Main topic: Buses\n\n", ""],
        ]
    )
    bins, buses = read(file.getvalue())
    assert (bins.thread.id, bins.thread.topic) == ("20", "Bins should be emptied weekly.")
    assert links(bins.graph) == "+T -1 ?T"
    assert [c.text for c in bins.thread.comments[:2]] == [
        "Rats are everywhere & so are foxes.",
        "> Rats are everywhere\n\nNot if x < 3.",
    ]
    assert (buses.thread.comments, buses.graph) == ((), None)


def test_the_papers_text_form_holds_several_threads(read):
    first, second = read(
        PAPER + PAPER_GRAPH + "\nMAIN TOPIC: Buses\ncomment 1: Late", "threads.txt"
    )
    assert (links(first.graph), second.thread.topic, second.graph) == ("+T -1 ?T", "Buses", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Yes: rats.\nNo, comment, please\nNo: cost.",
            [(None, "Yes: rats."), (None, "No, comment, please"), (None, "No: cost.")],
        ),
        (
            "Ann: A.\n\nB.\n\nC.\n\nD.\n\nBo Éluard: E.",
            [("Ann", "A.\n\nB.\n\nC.\n\nD."), ("Bo Éluard", "E.")],
        ),
        ("Zoe\u0308: One.\nben: Two.", [("Zoe\u0308", "One."), ("ben", "Two.")]),
        ("One.\nTwo.", [(None, "One."), (None, "Two.")]),
        ("One\nwrapped.\n\n\nTwo.", [(None, "One\nwrapped."), (None, "Two.")]),
        (
            "ann: One.\nEdit: more\nBen K: Two: yes.",
            [("ann", "One.\nEdit: more"), ("Ben K", "Two: yes.")],
        ),
        ("One.\n\n> One.\n\nNo.", [(None, "One."), (None, "> One.\n\nNo.")]),
        (
            "[deleted]\nSimple: no.\nYes.",
            [(None, "[deleted]"), (None, "Simple: no."), (None, "Yes.")],
        ),
    ],
)
def test_pasted_text_becomes_comments(text, expected):
    (discussion,) = mootmap.read_text("Topic: Bins\n" + text)
    assert discussion.thread.topic == "Bins"
    assert [(c.author, c.text) for c in discussion.thread.comments] == expected


def listing(*things):
    return {"kind": "Listing", "data": {"children": list(things)}}


def reddit_comment(name, parent, body, *replies):
    data = {
        "id": name,
        "parent_id": parent,
        "body": body,
        "author": body if body == "[deleted]" else "ann",
    }
    return {"kind": "t1", "data": data | {"replies": listing(*replies) if replies else ""}}


def test_a_reddit_thread_says_how_much_it_holds(read):
    post = {"kind": "t3", "data": {"id": "p", "title": "Bins &amp; rats", "num_comments": 40}}
    more = {"kind": "more", "data": {"id": "m", "children": ["x"]}}
    top = reddit_comment(
        "a", "t3_p", "[deleted]", reddit_comment("b", "t1_a", "&gt; Rats\n\nNo"), more
    )
    (discussion,) = read(json.dumps([listing(post), listing(top, more)], indent=1), "misnamed.txt")
    assert rows(discussion) == [
        ("a", "topic", None, "[deleted]"),
        ("b", "a", "ann", "> Rats\n\nNo"),
    ]
    assert discussion.thread.topic == "Bins & rats"
    assert account([discussion]) == [
        "2 comments in 1 thread.",
        "The file holds 2 of the 40 comments on the site.",
        "Deleted or empty, and so never judged: 1.",
    ]


def jsonl(*nodes, **changes):
    return json.dumps({"format": 1, "id": "t", "topic": "Bins", "nodes": nodes} | changes) + "\n"


def test_jsonl_needs_only_ids_and_text(read):
    (discussion,) = read(jsonl({"id": 7, "text": "Half an emoji \ud83d", "extra": []}), "t.jsonl")
    assert (rows(discussion), discussion.graph) == ([("7", None, None, "Half an emoji ?")], None)


NODE = {"id": "1", "text": "Yes"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,text\n", "no comments"),
        ("a.csv", "id,score\n1,2\n", "no column is headed"),
        ("a.csv", "id,text\n1,Yes, and more\n", "line 2 has 3 cells"),
        ("a.csv", 'id,text\n1,Yes\n2,"No\n3,Maybe\n', "line 3 has a quotation mark"),
        ("a.jsonl", jsonl(NODE, NODE | {"text": "No"}), "two different comments have the id '1'"),
        ("a.csv", "text\n" + "x" * 200_001, "longer than the limit"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        ("a.xml", "<comments/>", "not a format"),
        ("a.txt", PAPER + "Comment 1 (rebuts Main topic): x", r"Comment 1 has \(rebuts"),
        ("a.jsonl", jsonl(NODE) + '{"format": 1, "id"', "not valid JSON at line 2"),
        ("a.jsonl", jsonl(NODE) + jsonl({"id": "1"}), 'line 2: node 1: "text" is missing'),
        ("a.jsonl", jsonl(NODE, format=2), "newer Mootmap"),
        ("a.jsonl", jsonl(NODE | {"parent": "1"}), "cycle"),
        ("a.jsonl", jsonl(NODE | {"parent": "9"}), "missing parent"),
        ("a.jsonl", jsonl(NODE | {"relation": "rebuts"}), "must be one of supports"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", json.dumps(listing()), "posts without comments"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_line_with_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(MootmapError, match=f"{name}: .*{cause}") as failure:
        read(content, name)
    assert "\n" not in str(failure.value)


PIECES = [
    TABLE,
    PAPER,
    PAPER_GRAPH,
    jsonl(NODE),
    "text",
    "summaries",
    '"',
    ",",
    "\n",
    "{",
    "[",
    "]",
    "<p>",
    "topic",
    "\0",
    "Comment 2",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", ".csv", ".json"]))
def test_any_text_gives_a_tree_or_a_message(pieces, suffix):
    try:
        discussions = mootmap.read_text("".join(pieces), "name", suffix)
    except MootmapError:
        return
    for discussion in discussions:
        assert len(list(discussion.shown.descendants())) == len(discussion.thread.comments)
