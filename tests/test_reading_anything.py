"""Whatever is done to a file, it is read into whole trees or refused with a message."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from builders import CARS
from hypothesis import given, settings
from hypothesis import strategies as st

import mootmap
from mootmap.app.writing import WRITERS
from mootmap.core.exports.extract import Extract
from mootmap.core.formats import jsonl
from mootmap.core.graph import Graph

REPLY = {"id": 2, "type": "comment", "author": "b", "text": "<p>No", "parent_id": 1, "children": []}
POST = {
    "id": "c",
    "body": "Yes",
    "author": "a",
    "parent_id": "t3_p",
    "link_id": "t3_p",
    "replies": "",
}
SAMPLES = {
    "kialo": "Discussion Title: Bins\n\n1. Weekly.\n1.1. Pro: Rats.\n"
    "1.2. Con: Cost.\n1.2.1. Con: -> See 1.1.\n",
    "brat": "T1\tMajorClaim 0 6\tWeekly\nT2\tClaim 7 11\tRats\nA1\tStance T2 For\n"
    "T3\tPremise 12 15\tSo\nR1\tsupports Arg1:T3 Arg2:T2\n",
    "turns": "Topic: Bins\nAnn: Weekly, please.\nBob: It costs too much.\nAnn: Rats cost more.\n",
    "table": "Title\n\nid;parent;author;text;date\n1;;a;Weekly, please;1700000000\n"
    '2;1;b;"No ""way""";\n',
    "wordpress": '<rss xmlns:wp="w"><channel><item><title>Bins</title>'
    "<wp:post_id>1</wp:post_id><wp:comment>"
    "<wp:comment_id>2</wp:comment_id><wp:comment_content>Yes</wp:comment_content>"
    "<wp:comment_parent>0</wp:comment_parent></wp:comment></item></channel></rss>",
    "disqus": '<disqus xmlns:d="d"><thread d:id="1"><title>Bins</title></thread><post d:id="2">'
    '<message>Yes</message><author><name>a</name></author><thread d:id="1"/></post></disqus>',
    "hacker news": {"id": 1, "type": "story", "title": "Bins", "children": [REPLY]},
    "reddit": [{"kind": "Listing", "data": {"children": [{"kind": "t1", "data": POST}]}}],
    "dump": [POST, POST | {"id": "d", "parent_id": "t1_c", "created_utc": 1700000000}],
    "youtube": {
        "id": "v",
        "title": "Bins",
        "extractor": "youtube",
        "comments": [{"id": "a", "parent": "root", "text": "Yes", "author": "@a", "timestamp": 1}],
    },
    "mastodon": {
        "ancestors": [],
        "descendants": [
            {
                "id": "2",
                "in_reply_to_id": "1",
                "content": "<p>Yes</p>",
                "account": {"acct": "a"},
                "mentions": [],
            }
        ],
    },
    "discourse": {
        "id": 1,
        "title": "Bins",
        "post_stream": {
            "posts": [
                {"id": n, "post_number": n, "cooked": "<p>Yes</p>", "username": "a"} for n in (1, 2)
            ]
        },
    },
    "convokit": [
        {
            "id": "1",
            "conversation_id": "1",
            "reply-to": None,
            "speaker": "a",
            "text": "Yes",
            "meta": {},
        },
        {"id": "2", "conversation_id": "1", "reply-to": "1", "speaker": "b", "text": "No"},
    ],
    "records": {
        "rows": [
            {"id": 1, "text": "Yes", "user": {"name": "a"}, "replies": [{"id": 2, "text": "No"}]}
        ]
    },
}
OWN = ("jsonl", "csv", "aif", "xaif", "argdown", "text")
ODD = [None, True, -1, 1e400, 10**30, "", "1", "topic", "\ud800", [], [1], [[]], {}, {"a": None}]
SCRAPS = st.sampled_from([*"\n\t ,;:.\"'<>[]{}()-+#1", "²", "\n\n", "99999999999", "topic", "\0"])


@cache
def sample(name):
    if name in OWN:
        return WRITERS[name].write([Extract(mootmap.read(CARS)[0], "3")]).decode()
    return SAMPLES[name] if isinstance(SAMPLES[name], str) else json.dumps(SAMPLES[name])


def with_an_odd_value(text, draw):
    places, pending = [], [root := json.loads(text)]
    for holder in pending:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            pending += [holder[key]] * isinstance(holder[key], dict | list)
    for holder, key in draw(st.lists(st.sampled_from(places), min_size=1, max_size=2)):
        holder[key] = odd = draw(st.sampled_from(ODD))
        if isinstance(holder, dict) and isinstance(odd, str):
            holder[odd] = odd
    return json.dumps(root)


def with_scraps(text, draw):
    pieces = re.findall(r"\w+|\W", text)
    for place in draw(st.lists(st.integers(0, len(pieces) - 1), min_size=1, max_size=4)):
        pieces[place] = draw(SCRAPS | st.sampled_from(pieces) | st.just(""))
    return "".join(pieces)


@pytest.mark.parametrize("name", [*SAMPLES, *OWN])
@settings(max_examples=120)
@given(data=st.data())
def test_a_spoiled_file_is_read_whole_or_refused(name, data):
    text = sample(name)
    assert mootmap.read_text(text)[0].thread.comments
    spoil = with_an_odd_value if re.match(r"\[?\s*\{", text) else with_scraps
    found = []
    with suppress(mootmap.MootmapError):
        found = mootmap.read_text(spoil(text, data.draw))
    for each in found:
        assert len(each.thread.by_id) == len(each.thread.comments)
        Graph.of("", each.shown.nodes.values())
    if found:
        again = mootmap.read_text(jsonl.write(found).decode())
        assert [d.thread.comments for d in again] == [d.thread.comments for d in found]
