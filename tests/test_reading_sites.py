"""Invented files in the shapes that sites export. Each holds the same short exchange."""

import bz2
import gzip
import io
import json
import lzma
import zipfile

import pytest
from builders import rows
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import MootmapError
from mootmap.app.cli import main
from mootmap.core.formats.sources import zstd

TURNS = [("11", None, "ann", "Rats & foxes"), ("12", "11", "ben", "> Rats\n\nNot here")]
HTML = ["<p>Rats &amp; foxes</p>", "<blockquote><p>Rats</p></blockquote><p>Not here</p>"]
BOTH = [(*turn, html) for turn, html in zip(TURNS, HTML, strict=True)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


HACKER_NEWS = {
    "id": 1,
    "type": "story",
    "title": "Bins",
    "points": 3,
    "children": [
        {"id": 11, "author": "ann", "text": HTML[0]}
        | {"children": [{"id": 12, "author": "ben", "text": HTML[1], "children": []}]}
    ],
}
YT_DLP = {
    "id": "v",
    "title": "Bins",
    "extractor": "youtube",
    "comments": [{"id": i, "parent": p or "root", "author": a, "text": t} for i, p, a, t in TURNS],
}
DISCOURSE = {
    "id": 1,
    "title": "Bins",
    "post_stream": {
        "posts": [
            {"id": 10, "post_number": 1, "cooked": "<p>Weekly?</p>"},
            {"id": 11, "post_number": 2, "username": "ann", "cooked": HTML[0]},
            {"id": 12, "post_number": 3, "username": "ben", "cooked": HTML[1]}
            | {"reply_to_post_number": 2},
        ]
    },
}
CONVOKIT = [
    {"id": i, "conversation_id": "1", "reply-to": p, "speaker": a, "text": t}
    for i, p, a, t in [("1", None, "op", "Bins"), ("11", "1", *TURNS[0][2:]), TURNS[1]]
]
REDDIT = [
    {"id": i, "link_id": "t3_p", "parent_id": f"t1_{p}" if p else "t3_p", "author": a}
    | {"body": t.replace("&", "&amp;").replace(">", "&gt;"), "permalink": "/comments/p/bins/"}
    for i, p, a, t in TURNS
]
OTHER_THREAD = {"id": "9", "link_id": "t3_q", "parent_id": "t3_q", "body": "Late"}
DISQUS = (
    '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">'
    '<thread dsq:id="1"><title>Bins</title></thread>'
    + "".join(
        f'<post dsq:id="{i}"><message><![CDATA[{html}]]></message><thread dsq:id="1"/>'
        f"<author><name>{a}</name><email>{a}@example.org</email></author>"
        "<ipAddress>192.0.2.7</ipAddress><isSpam>false</isSpam>"
        + f'<parent dsq:id="{p}"/>' * bool(p)
        + "</post>"
        for i, p, a, _, html in BOTH
    )
    + "</disqus>"
)
WORDPRESS = (
    '\n<?xml version="1.0"?><rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item>'
    "<title>Bins</title><wp:post_id>1</wp:post_id>"
    + "".join(
        f"<wp:comment><wp:comment_id>{i}</wp:comment_id><wp:comment_author>{a}</wp:comment_author>"
        f"<wp:comment_author_email>{a}@example.org</wp:comment_author_email>"
        "<wp:comment_author_IP>192.0.2.7</wp:comment_author_IP>"
        f"<wp:comment_content><![CDATA[{html}]]></wp:comment_content>"
        f"<wp:comment_approved>1</wp:comment_approved><wp:comment_parent>{p or 0}"
        "</wp:comment_parent></wp:comment>"
        for i, p, a, _, html in BOTH
    )
    + "</item></channel></rss>"
)
SITES = {
    "Hacker News": HACKER_NEWS,
    "yt-dlp": YT_DLP,
    "Discourse": DISCOURSE,
    "ConvoKit": lines(CONVOKIT),
    "Reddit dump": lines(REDDIT),
    "Reddit array": REDDIT,
    "Disqus": DISQUS,
    "WordPress": WORDPRESS,
}


@pytest.mark.parametrize("site", SITES)
def test_every_site_gives_the_same_thread_whatever_the_file_is_called(read, site):
    (found,) = read(SITES[site], "download.txt")
    assert rows(found) == [(i, p or "topic", a, t) for i, p, a, t in TURNS]
    assert found.thread.topic == "Bins"
    assert "example.org" not in repr(found)
    assert "192.0.2.7" not in repr(found)


def test_a_mastodon_context_says_that_its_post_is_missing(read):
    statuses = [
        {"id": i, "in_reply_to_id": p or "10", "account": {"acct": a}, "content": html}
        for i, p, a, _, html in BOTH
    ]
    (found,) = read({"ancestors": [], "descendants": statuses}, "context.json")
    assert rows(found) == [(i, p, f"@{a}", t) for i, p, a, t in TURNS]
    assert "leaves out the post" in found.notes[0]


def test_a_youtube_reply_goes_under_the_person_it_mentions(read):
    turns = [("a", "@ann", "Rats"), ("a.1", "@ben", "No"), ("a.2", "@cy", "@ben Yes")]
    saved = lines({"cid": i, "author": a, "text": t, "votes": "1"} for i, a, t in turns * 2)
    (found,) = read(saved, "comments.json")
    assert [c.reply_to for c in found.thread.comments] == ["topic", "a", "a.1"]
    assert "Repeated comments left out: 3." in found.notes


@pytest.mark.parametrize(
    "saved",
    [
        DISQUS.replace("<isSpam>false", "<isSpam>true", 1),
        WORDPRESS.replace("approved>1", "approved>spam", 1),
    ],
    ids=["Disqus", "WordPress"],
)
def test_spam_keeps_only_its_replies_place(read, saved):
    spam, reply = read(saved, "export.xml")[0].thread.comments
    assert (spam.is_blank, reply.reply_to, reply.is_blank) == (True, spam.id, False)


def test_a_convokit_archive_brings_its_titles(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("corpus/utterances.jsonl", lines(CONVOKIT))
        archive.writestr("corpus/conversations.json", '{"1": {"meta": {"title": "Weekly bins"}}}')
    assert read(file.getvalue(), "corpus.zip")[0].thread.topic == "Weekly bins"


@pytest.mark.parametrize("codec", [gzip, bz2, lzma, zstd])
def test_a_compressed_dump_is_listed_and_one_thread_taken(tmp_path, capsys, codec):
    dump, out = tmp_path / "RC_2024-01", tmp_path / "out.jsonl"
    text = lines([REDDIT[0], OTHER_THREAD]) + '{"link_id": "t3_p", "bo\n' + lines(REDDIT[1:])
    dump.write_bytes(codec.compress(text.encode()))
    with pytest.raises(SystemExit):
        main(["convert", "--list-threads", str(dump)])
    assert capsys.readouterr().out == "p\t2\tBins\nq\t1\tLate\n"
    assert main(["convert", str(dump), "--thread", "t3_p", "-o", str(out)]) == 0
    assert "damaged or are not comments, left out: 1" in capsys.readouterr().err
    assert [len(d.thread.comments) for d in mootmap.read(out)] == [2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(lines(REDDIT * 50).encode())[:-30], "damaged or cut short"),
        ('<!DOCTYPE r [<!ENTITY a "b">]><rss>&a;</rss>', "declares entities"),
        (DISQUS[:-20], "not valid XML"),
        ("<!DOCTYPE html><p>Hello", "a web page"),
        (YT_DLP | {"comments": None}, "--write-comments"),
    ],
    ids=["cut", "entities", "xml", "page", "no comments"],
)
def test_a_bad_export_says_why(read, content, cause):
    with pytest.raises(MootmapError, match=cause):
        read(content, "export")


@given(st.sampled_from([HACKER_NEWS, YT_DLP, DISCOURSE, CONVOKIT, REDDIT]), st.data())
def test_any_wrong_value_gives_a_tree_or_a_message(sample, data):
    holder = broken = json.loads(json.dumps(sample))
    while True:
        key = data.draw(st.sampled_from([*holder] if isinstance(holder, dict) else [0, -1]))
        if not holder[key] or not isinstance(holder[key], dict | list) or data.draw(st.booleans()):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, "", 0, 1.5, True, [], [1], {}, "11", "topic"]))
    try:
        found = mootmap.read_text(json.dumps(broken))
    except MootmapError:
        return
    assert all(len(list(d.shown.descendants())) == len(d.thread.comments) for d in found)
