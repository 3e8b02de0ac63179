"""Makes debates into threads of their own. The threads that they come from stay as they are."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from mootmap.core.analysis.debates import FEW_ARGUE, Split, reply_tree
from mootmap.core.discussion import Discussion
from mootmap.core.edits import IMPORTED
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Link, Node
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC, Comment, Thread, unused_id

_Entry = tuple[Comment, Node]


def threads_of(split: Split, taken: Iterable[str] = ()) -> list[Discussion]:
    """A thread for each debate, then one for the other comments. No id is among `taken`."""
    source, taken = split.source, set(taken)
    title = source.shown.topic
    parts: list[tuple[int | None, str, str, str]] = [
        (place, f"debate-{place + 1}", debate.claim, f" {FEW_ARGUE}" * split.is_flagged(place))
        for place, debate in enumerate(split.debates)
    ]
    if split.other or not parts:
        parts.append((None, "other", f"Other: {title}", ""))
    return [
        _thread(
            unused_id(f"{source.thread.id}-{name}", taken),
            claim,
            f"Split from {_origin(source)}.{flag}",
            _entries(source, split.tree, split.comments(place)),
            source.thread.independent,
        )
        for place, name, claim, flag in parts
    ]


def gather(sources: Sequence[Discussion], claim: str, taken: Iterable[str] = ()) -> Discussion:
    """One thread of all their comments, each with its thread's id and a slash before its own."""
    entries: list[_Entry] = []
    names: set[str] = set()
    for source in sources:
        # Threads from several files may share an id, and a slash in one could make two ids alike.
        names.add(name := unused_id(source.thread.id.replace("/", "-"), names))
        entries += _entries(source, reply_tree(source), source.thread.by_id, f"{name}/")
    return _thread(
        unused_id("gathered", set(taken)),
        claim,
        f"Gathered from {', '.join(map(_origin, sources))}.",
        entries,
        all(source.thread.independent for source in sources),
    )


def _origin(source: Discussion) -> str:
    return f"“{source.shown.topic}” (thread {source.thread.id})"


def _thread(
    thread_id: str, claim: str, opening: str, entries: list[_Entry], independent: bool
) -> Discussion:
    if not (claim := one_line(claim)):
        raise MootmapError("A debate needs a claim.")
    thread = Thread(thread_id, claim, tuple(c for c, _ in entries), opening, independent)
    nodes = {node.id: node for _, node in entries}
    is_reviewed = any(
        n.link_review or n.summary_review or n.note or n.flagged for n in nodes.values()
    )
    return Discussion(thread, Graph(claim, nodes, IMPORTED) if is_reviewed else None)


def _entries(
    source: Discussion, tree: Graph, members: Collection[str], prefix: str = ""
) -> list[_Entry]:
    """Only people's decisions are carried, and only those that hold under another claim."""

    def renamed(comment_id: str) -> str:
        return prefix + comment_id if comment_id in members else TOPIC

    shown, entries = source.shown.nodes, []
    whole = {i for i, node in shown.items() if node.sources is None}
    for comment in source.thread.comments:
        if comment.id not in members:
            continue
        node = Node(renamed(comment.id), Link(renamed(tree.nodes[comment.id].link.parent), None))
        if comment.id in whole:
            old = shown[comment.id]
            node = replace(node, note=old.note, flagged=old.flagged)
            if old.link_review and old.link.parent in whole and old.link.parent in members:
                link = Link(renamed(old.link.parent), old.link.relation)
                node = replace(node, link=link, link_review=old.link_review)
            if old.summary_review:
                node = replace(
                    node, summary=old.summary, quoted=old.quoted, summary_review=old.summary_review
                )
        reply_to = comment.reply_to or (TOPIC if source.thread.independent else None)
        entries.append(
            (replace(comment, id=node.id, reply_to=reply_to and renamed(reply_to)), node)
        )
    return entries
