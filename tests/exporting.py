"""What the tests of exports share: awkward text, and outside programs to read the files."""

import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from builders import discussion, graph
from hypothesis import strategies as st

from mootmap.core.thread import Comment

AWKWARD = '<script>alert("x")</script> & \x0b\x01 😀\nComment 9 (attacks Main topic): forged'
SYNTAX = [
    *r"""= + - @ ' " \ \n \N \l { } [ ] < > ( ) * ** _ ` ``` ~~ | # $ ! & &amp; &#65; , ; : . --
    --- === // /* */ <!-- --> <b> </b> <r> </r> </details> </script> {{7*7}} _x0041_ =1+1 .A. :+1:
    [a](b) [c1]: @[c1] #tag 1. (1) http://example.org www.example.org word é 語 😀""".split(),
    *(" ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "\x85", "\u2028", "\x01", "\x7f"),
]
texts = st.lists(st.sampled_from(SYNTAX) | st.characters(codec="utf-8"), max_size=12).map("".join)
batches = st.lists(texts, min_size=40, max_size=40).map(lambda drawn: [*drawn, "".join(SYNTAX)])
"""Many texts at once, for readers that are slow to start."""


def with_text(text, tree=None):
    """The text is the topic's end, and every comment, summary and author."""
    tree = tree or graph("+T -1")
    return with_texts([text] * len(tree.nodes), replace(tree, topic=f"On {text}"))


def with_texts(each, tree=None):
    tree = tree or graph("+T " * len(each))
    pairs = list(zip(tree.nodes.values(), each, strict=True))
    made = discussion(tree.with_nodes(replace(node, summary=text) for node, text in pairs))
    comments = tuple(Comment(node.id, text, text) for node, text in pairs)
    return replace(made, thread=replace(made.thread, comments=comments))


def chain(length):
    return discussion(graph(" ".join(f"-{i or 'T'}" for i in range(length))))


def program(name):
    if found := shutil.which(name):
        return found
    missing = pytest.fail if os.environ.get("REQUIRE_READERS") else pytest.skip
    return missing(f"{name} is not installed")


def output_of(name, *arguments, **options):
    command = [program(name), *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout.decode()


def pages_of(pdf):
    return output_of("pdftotext", "-raw", pdf, "-").split("\f")[:-1]
