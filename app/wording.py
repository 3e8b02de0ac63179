"""How the window and pictures name things."""

from collections import Counter

from mootmap.core.analysis.overview import Figure
from mootmap.core.discussion import Discussion, Standing
from mootmap.core.edits import IMPORTED, RATED
from mootmap.core.graph import ONE_BY_ONE, Graph, Link, Node, Relation, Review
from mootmap.core.text import counted, own_words
from mootmap.core.thread import TOPIC

RELATIONS = {
    Relation.SUPPORTS: "Supports",
    Relation.ATTACKS: "Attacks",
    Relation.NONE: "Not an argument",
}
REVIEWS = {Review.CONFIRMED: "✓ confirmed", Review.CORRECTED: "✎ corrected", Review.BULK: "in bulk"}
UNSURE = 0.6


def joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def number(view: Discussion, node_id: str) -> str:
    return "the topic" if node_id == TOPIC else f"#{view.texts.numbers[node_id]}"


def byline(view: Discussion, node_id: str) -> str:
    if node_id == TOPIC:
        return "the topic"
    author = view.texts.by_id[node_id].author
    return joined(number(view, node_id), origin(view, node_id), author)


def origin(view: Discussion, node_id: str) -> str:
    node = view.shown.nodes[node_id]
    if node.sources is None:
        return ""
    if len(node.sources) > 1:
        return f"{len(node.sources)} merged"
    if not node.sources:
        return "unstated claim"
    return f"part of #{view.thread.numbers[node.sources[0].comment]}" if node.is_added else "part"


def line(view: Discussion, node_id: str) -> str:
    """A node's summary, or the comment itself until it has one."""
    if node_id == TOPIC:
        return view.shown.topic
    node = view.shown.nodes[node_id]
    if not node.summary:
        return own_words(view.texts.by_id[node_id].text[:1000])
    return f"“{node.summary}”" if node.quoted else node.summary


def full_text(view: Discussion, node_id: str) -> str:
    if node_id == TOPIC:
        return f"{view.shown.topic}\n\n{view.thread.opening}".strip()
    sources, thread = view.shown.nodes[node_id].origins, view.thread
    if len(sources) < 2:
        return view.texts.by_id[node_id].text
    return "\n\n".join(
        f"#{thread.numbers[c.id]} {c.author or ''}".strip() + f": {c.text[s.start : s.end].strip()}"
        for s in sources
        for c in [thread.by_id[s.comment]]
    )


def link(view: Discussion, value: Link) -> str:
    if value.relation is Relation.NONE:
        return "not an argument"
    return f"{value.relation or 'under'} {number(view, value.parent)}"


def state(view: Discussion, node: Node) -> str:
    """Who decided its link, and what else deserves a look."""
    if node.conflicts:
        review = "disputed"
    elif node.link_review:
        review = REVIEWS[node.link_review]
    else:
        sure = [c for c in (node.parent_confidence, node.relation_confidence) if c is not None]
        review = "unsure" * (min(sure, default=1) < UNSURE)
    hidden = view.shown.branch_sizes[node.id] if node.link.relation is Relation.NONE else 0
    marks = "⚑" * node.flagged, "pinned" * node.pinned, "note" * bool(node.note)
    hides = f"hides {counted(hidden, 'reply', 'replies')}" * bool(hidden)
    return joined(*marks, hides, off_topic(view, node.id), review)


def off_topic(view: Discussion, node_id: str) -> str:
    return "off topic" * (node_id in view.assessments and view.assessments[node_id].is_off_topic)


def quality(view: Discussion, node_id: str) -> str:
    return "" if (score := view.quality(node_id)) is None else f"quality {score:.2f}"


def scores(view: Discussion, node: Node) -> str:
    """The model's, and then people's."""
    parts = [
        f"{share:.0%} recommend its {part}"
        for part, share in zip(RATED, node.ratings, strict=True)
        if share is not None
    ]
    if found := view.assessments.get(node.id):
        reasoning = (
            ", no analysis" if found.analysis is None else f" × analysis {found.analysis:.2f}"
        )
        product = f"Quality {found.quality:.2f}: argument {found.argument:.2f}{reasoning}"
        parts = [product, f"relevance {found.relevance:.2f}", *parts]
    return joined(*parts)


def confidence(node: Node) -> str:
    """A parent that the file gave has no confidence to speak of."""
    odds = {
        "parent": None if node.parent_confidence == 1 else node.parent_confidence,
        "relation": node.relation_confidence,
    }
    return ", ".join(f"{name} {min(p, 0.99):.0%} sure" for name, p in odds.items() if p is not None)


def tally(view: Discussion) -> str:
    counts, comments = Counter(view.standings.values()), len(view.thread.comments)
    size = counted(comments, "comment")
    if len(view.standings) != comments:
        size += f" as {counted(len(view.standings), 'point')}"
    parts = [f"{counts[kind]:,} {kind.lower()}" for kind in Standing if counts[kind]]
    return " · ".join([size, *parts]).replace("no text", "with no text")


def provenance(graph: Graph) -> str:
    reviews = Counter(node.link_review for node in graph.nodes.values())
    reviewed, bulk = sum(reviews[kind] for kind in ONE_BY_ONE), reviews[Review.BULK]
    if graph.model:
        source = "Imported" if graph.model == IMPORTED else "Predicted"
        share = f"{reviewed:,} of {counted(len(graph.nodes), 'link')} reviewed"
        return f"{source}; {share}" + f", {bulk:,} more in bulk" * bool(bulk)
    if graph.is_complete and graph.nodes:
        return "Reference graph, edited" if reviewed or bulk else "Reference graph"
    return "Not parsed"


def size(figure: Figure) -> str:
    people = f" by {counted(figure.people, 'person', 'people')}" * bool(figure.people)
    return counted(figure.comments, "comment") + people


def short_size(figure: Figure) -> str:
    people = f" · {counted(figure.people, 'person', 'people')}" * bool(figure.people)
    return f"×{figure.comments:,}{people}"


def basis(figure: Figure) -> str:
    if not figure.unreviewed:
        return "all reviewed" if figure.comments else ""
    is_all = figure.unreviewed == figure.comments
    return "unreviewed" if is_all else f"{figure.unreviewed:,} unreviewed"


def coverage(view: Discussion) -> str:
    held, total = len(view.thread.comments), view.thread.size_on_site
    if not total:
        return "The file does not say whether it holds the whole thread."
    if held >= total:
        return "The file holds the whole thread."
    return f"The file holds {held:,} of the thread’s {total:,} comments ({held / total:.0%})."
