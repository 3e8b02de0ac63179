"""Past a limit comes a refusal, under a cap on memory and on processor time."""

import gzip
import json
import os
import resource
import subprocess
import sys

import pytest

import mootmap


def nested(depth):
    start = '{"id": %d, "author": "a", "type": "comment", "text": "A reply", "children": ['
    return "".join(start % n for n in range(depth)) + "]}" * depth


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1500 * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("large.csv.gz", lambda: gzip.compress(b"a" * 10**7) * 300, "200 MB"),
        ("lines.txt.gz", lambda: gzip.compress(b"a\n" * 10**7) * 5, "2,000,000 lines"),
        ("cells.csv", lambda: b"text" + b"," * 30_000_000, "20,000,000 cells"),
        ("objects.json", lambda: b'[{"a": 1}' + b",{}" * 6_000_000 + b"]", "5,000,000 objects"),
        ("tags.xml", lambda: b"<rss>" + b"<a>" * 6_000_000, "5,000,000 objects, lists or tags"),
        ("deep.json", lambda: nested(50_000).encode(), "800 levels"),
        ("long.csv", lambda: b"text\n" + b"word " * 50_000, "200,000 characters"),
        ("thread.csv", lambda: b"text\n" + b"A comment\n" * 200_001, "200,000 comments"),
        ("thread.txt", lambda: b"A comment\n\n" * 900_000, "200,000 comments"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_past_a_limit_comes_a_refusal(tmp_path, name, content, limit):
    (path := tmp_path / name).write_bytes(content())
    done = subprocess.run(
        [sys.executable, "-m", "mootmap", "convert", path, "-o", tmp_path / "out.jsonl"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, name in line, limit in line) == (1, True, True), line


def test_nesting_within_the_limit_is_read():
    story = {"id": 9999, "type": "story", "title": "Bins", "children": ["…"]}
    (found,) = mootmap.read_text(json.dumps(story, ensure_ascii=False).replace('"…"', nested(399)))
    assert found.thread.comments[-1].reply_to == "397"
