"""The first paper's method: a whole thread goes in, and its whole graph comes out as text."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from mootmap.core.engines import forms, guide, summaries
from mootmap.core.engines.draft import given_parents, placeholders
from mootmap.core.engines.faithfulness import keeps_to_source
from mootmap.core.engines.parsing import SEEN, Event, Options, Task, Tree
from mootmap.core.engines.quoting import with_quotations_marked
from mootmap.core.engines.writers import TOO_LONG, Answer, LlamaWriter, Request, Writer
from mootmap.core.errors import ModelError
from mootmap.core.graph import Graph, Link, Node, Relation, find_cycles
from mootmap.core.jobs import training_module
from mootmap.core.models.catalog import Models
from mootmap.core.models.versions import END_TO_END, Version
from mootmap.core.progress import Notice, Progress
from mootmap.core.text import own_words, shorten
from mootmap.core.thread import TOPIC, Thread

MAX_COMMENTS = 1000
"""Beyond any context, and checked before any model loads."""


def parse(tasks: Sequence[Task], options: Options, version: Version | None) -> Iterator[Event]:
    threads = [task.thread for task in tasks]
    given = [given_parents(task.thread, options) for task in tasks]
    requests = [request(*pair) for pair in zip(threads, given, strict=True)]
    writer = yield from open_writer(options, version)
    model = ", ".join([writer.name, f"{END_TO_END} {version.id if version else 'with no adapter'}"])
    if options.server:
        model = f"{writer.name}, {END_TO_END} on a server"
    yield Progress("Parsing", 0, len(tasks))
    answers = writer(asked) if (asked := [r for r in requests if r.lines]) else iter(())
    for done, (thread, known, each) in enumerate(zip(threads, given, requests, strict=True), 1):
        graph, notes = _graph(thread, next(answers) if each.lines else Answer(""), known, options)
        if notes:
            yield Notice(f"In {each.name}: {' '.join(notes)}")
        linked = options.parents == "auto" and any(c.reply_to for c in thread.comments)
        caveats = ("Reply links were given.",) * linked + (SEEN,) * bool(
            version and version.has_seen(thread)
        )
        yield Tree(thread.id, replace(graph, model=model, caveats=caveats + notes))
        yield Progress("Parsing", done, len(tasks))


def open_writer(
    options: Options, version: Version | None
) -> Generator[Progress | Notice, None, Writer]:
    if options.server:
        from mootmap.core.engines.server import ServerWriter

        server = ServerWriter(options.server, str(options.model or "") or None, options.key)
        yield Notice(f"The comments are being sent to {server.url}.")
        return server
    base = options.model or (version.base if version else None)
    if options.backend == "transformers":
        writer: Writer = training_module("generation").TransformersWriter(
            base, version, options.offline
        )
        return writer
    models = Models.chosen(base)
    yield from models.prepare(options.offline)
    return LlamaWriter(models, version)


def request(thread: Thread, given: dict[str, str]) -> Request:
    name, names = f"the thread “{shorten(thread.topic, 40)}”", forms.labels(thread)
    if len(names) > MAX_COMMENTS:
        raise ModelError(f"{name} has over {MAX_COMMENTS:,} comments. {TOO_LONG}")
    lines = guide.headings(names, _with_text(given, names))
    return Request(name, forms.INSTRUCTION, forms.prompt(thread), lines)


def _with_text(given: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    """The model never sees a deleted comment, so a reply to one answers the nearest text above."""

    def nearest(parent: str) -> str:
        while parent not in names:
            parent = given.get(parent, TOPIC)
        return parent

    return {i: nearest(parent) for i, parent in given.items() if i in names}


def _graph(
    thread: Thread, answer: Answer, given: dict[str, str], options: Options
) -> tuple[Graph, tuple[str, ...]]:
    names = forms.labels(thread)
    reading = forms.read(answer.text, names, _with_text(given, names))
    confidences = dict(zip(list(names)[1:], answer.confidences, strict=False))
    nodes = {}
    for comment in with_quotations_marked(thread).comments:
        i, written = comment.id, reading.nodes.get(comment.id)
        if not written or (options.keep_all and written.link.relation is Relation.NONE):
            reading.repairs["a comment with no link given a guess"] += i in names
            written = Node(i, Link(TOPIC, Relation.SUPPORTS), "", relation_confidence=0.0)
        node = replace(
            written, link=replace(written.link, parent=given.get(i, written.link.parent))
        )
        if node.relation_confidence is None and i in confidences:
            node = replace(node, relation_confidence=round(confidences[i], 3))
        nodes[i] = (
            _checked(node, comment.text, thread.topic)
            if options.summaries
            else replace(node, summary="")
        )
    for cycle in find_cycles({i: node.link.parent for i, node in nodes.items()}):
        weakest = min(cycle, key=given.__contains__)
        nodes[weakest] = replace(
            nodes[weakest], link=Link(TOPIC, Relation.SUPPORTS), relation_confidence=0.0
        )
    graph = Graph.of(thread.topic, nodes.values())
    blanks = (
        replace(n, relation_confidence=None, quoted=False)
        for n in placeholders(thread, graph, options.keep_all)
    )
    cut = "The model’s answer was cut off at its length limit." * answer.is_cut_off
    return graph.with_nodes(blanks), tuple(filter(None, (cut, reading.account())))


def _checked(node: Node, comment: str, topic: str) -> Node:
    """A summary that strays from its comment gives way to a quotation, as in the staged engine."""
    summary = node.summary or ""
    if summaries.fits(summary) and keeps_to_source(summary, own_words(comment)):
        return node
    return replace(node, summary=summaries.quotation(comment, topic).text, quoted=True)
