"""Tables that hold graphs: a node a row, as Mootmap exports them, or the papers' thread a row."""

from collections import defaultdict

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.exports.rows import FIELD, SCORES
from mootmap.core.formats import headings, jsonl, paper, values
from mootmap.core.formats.columns import Columns
from mootmap.core.formats.grid import Grid
from mootmap.core.formats.records import Record
from mootmap.core.graph import Relation
from mootmap.core.text import with_newlines
from mootmap.core.thread import TOPIC

_NODE_KEYS = """id text author time reply_to parent relation summary link_review summary_review
note group""".split()


def has_nodes(grid: Grid) -> bool:
    samples = {headings.plain(heading): cells for heading, cells in grid.samples.items()}
    relations = {cell.lower() for cell in samples.get("relation", ())}
    is_judged = (
        {"id", "parent", "text"} <= samples.keys() and relations and relations <= {*Relation}
    )
    return grid.is_export or bool(is_judged)


def read_nodes(grid: Grid, name: str) -> list[Discussion]:
    keys = [h if h.startswith(FIELD) else h.lower().replace(" ", "_") for h in grid.headings]
    threads = defaultdict(list)
    for _, cells in grid.lines:
        row = dict(zip(keys, cells, strict=True))
        threads[row.get("thread") or row.get("topic") or name].append(row)
    return [_thread(thread_id, rows, grid.is_export) for thread_id, rows in threads.items()]


def _thread(thread_id: str, rows: list[dict[str, str]], is_exact: bool) -> Discussion:
    nodes: list[Record] = [
        {key: row.get(key) or None for key in _NODE_KEYS}
        | {"text": row["text"]}
        | {"fields": {h.removeprefix(FIELD): v for h, v in row.items() if h.startswith(FIELD)}}
        | {key: row.get(key) == "yes" for key in ("flagged", "pinned", "off_topic")}
        | {key: values.share(row.get(key, "")) for key in SCORES if key != "off_topic"}
        for row in rows
    ]
    is_judged = any(node["relation"] or node["summary"] for node in nodes)
    ids = {node["id"] for node in nodes}
    for node in nodes:
        parent = node["parent"] if is_judged else None
        if parent and not is_exact and parent not in ids:
            parent = values.identifier(parent)
            parent = TOPIC if parent not in ids and parent.lower() in values.TOP_LEVEL else parent
        node["parent"] = parent
    topic, model = (
        next(filter(None, (r.get(key) for r in rows)), None) for key in ("topic", "model")
    )
    record = {"format": jsonl.FORMAT, "id": thread_id, "topic": topic or thread_id, "model": model}
    with naming(f"thread {thread_id!r}"):
        return jsonl.read(record | {"nodes": nodes})


def is_corpus(grid: Grid, columns: Columns) -> bool:
    texts = grid.samples[columns.texts[0]]
    is_in_form = paper.has_topic if "summaries" not in columns.roles else paper.recognises
    test = any if "summaries" in columns.roles else all
    return bool(texts) and test(is_in_form(with_newlines(text)) for text in texts)


def read_corpus(grid: Grid, columns: Columns) -> list[Discussion]:
    found = []
    for line, cells in grid.lines:
        by_heading = dict(zip(grid.headings, map(str.strip, cells), strict=True))
        row = {role: by_heading[heading] for role, heading in columns.roles.items()}
        text = with_newlines(f"{by_heading[columns.texts[0]]}\n{row.get('summaries', '')}")
        with naming(f"line {line}"):
            if not paper.has_topic(text) and not paper.recognises(text):
                raise MootmapError('the comments are not in the papers\' form ("Comment 1: …")')
            thread_id = values.identifier(row.get("id") or row.get("row", ""))
            found.append(paper.read_thread(text, row.get("topic", ""), thread_id))
    return found
