"""What the report and the briefing say about a thread. It counts, and passes no verdict."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from mootmap.app import wording
from mootmap.app.highlights import Highlights, Point
from mootmap.core.analysis import grouping
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.discussion import SIDES, Standing
from mootmap.core.edits import IMPORTED
from mootmap.core.exports.extract import Extract
from mootmap.core.graph import Review
from mootmap.core.models import catalog
from mootmap.core.text import counted, own_words, shorten


@dataclass(frozen=True)
class Count:
    standing: Standing
    comments: int
    details: str


class Digest(Highlights):
    def __init__(self, extract: Extract, embeddings: Embeddings | None) -> None:
        super().__init__(extract.counted, grouping.groups(extract.counted, embeddings))
        self._extract = extract
        self._nodes = [n for i, n in self._graph.nodes.items() if i not in self._view.texts.blank]
        self.listed, self.topic = extract.view, self._graph.topic

    @property
    def subtitle(self) -> str:
        branch, today = self._extract.branch, date.today()
        return wording.joined(
            f"The branch at {wording.number(self._view, branch)}" if branch else "",
            wording.size(self.overview.figure(self._graph.nodes)),
            wording.provenance(self._graph),
            f"{today.day} {today:%B %Y}",
        )

    def counts(self) -> list[Count]:
        return [
            Count(standing, figure.comments, wording.joined(people, self.basis(figure)))
            for standing, figure in self.overview.balance().items()
            if standing is not Standing.NO_TEXT
            for people in [counted(figure.people, "person", "people") * bool(figure.people)]
        ]

    def remarks_on_counts(self) -> list[str]:
        remarks = []
        if camps := self.overview.people():
            people = (f"{figure.people:,} {camp.lower()}" for camp, figure in camps.items())
            remarks.append(f"People who took a side: {', '.join(people)}.")
        if (check := self._extract.check) and (shares := check.shares()):
            each = (
                f"{side.lower()} {s.estimate:.0%} ({s.low:.0%} to {s.high:.0%})"
                for side, s in shares.items()
            )
            remarks.append(
                f"Shares corrected by {counted(len(check.checked), 'comment')} checked at random, "
                f"with 95% intervals: {', '.join(each)}."
            )
        return remarks

    def quotations(self) -> list[Point]:
        """Pinned comments, in their authors' words. An unstated claim has none to quote."""
        view = self._view
        return [
            Point(
                node.id,
                own_words(comment.text[source.start : source.end]),
                wording.joined(
                    wording.number(view, node.id),
                    shorten(comment.author or "", 40),
                    view.standings[node.id],
                ),
            )
            for node in self._nodes
            if node.pinned
            for source in node.origins[:1]
            for comment in [view.thread.by_id[source.comment]]
        ]

    def review(self) -> list[str]:
        """What people checked, and what nobody did."""
        judged = [node for node in self._nodes if node.link.relation]
        links = [node.link_review for node in judged]
        summaries = [node.summary_review for node in self._nodes if node.summary]
        disputed = sum(bool(node.conflicts) for node in self._nodes)
        unjudged = len(self._nodes) - len(judged)
        sentences = {
            f"Of {counted(len(links), 'link')}: {self._reviews(links)}. A link says what a "
            "comment answers, and whether it supports or attacks that.": links,
            f"Of {counted(len(summaries), 'summary', 'summaries')}: "
            f"{self._reviews(summaries)}.": summaries,
            "Beside a figure, “unreviewed” counts the comments whose side rests on a link that "
            "nobody reviewed singly. It says nothing of summaries.": self._graph.model,
            f"Not judged at all: {counted(unjudged, 'comment')}.": unjudged,
            f"Reviewers disagree on {counted(disputed, 'comment')}; "
            "the latest decision is shown.": disputed,
        }
        return _applying(sentences) or ["There is nothing to review."]

    def sources(self) -> list[str]:
        whole, model = self._extract.whole, self._graph.model
        if model:
            maker = "An imported prediction" if model == IMPORTED else f"A model ({model})"
            origin = f"{maker} proposed the links and summaries."
        elif any(node.link.relation and not node.link_review for node in self._nodes):
            origin = "The graph came with the file, which does not say who checked it."
        else:
            origin = "No model has read this thread."
        blank = len(whole.thread.blank)
        return [
            f"Thread “{shorten(whole.thread.id, 60)}”: "
            + counted(len(whole.thread.comments), "comment")
            + f", {blank:,} of them deleted or empty" * bool(blank)
            + f". {wording.coverage(whole)}",
            f"{origin} Numbers such as #1 name comments, as in Mootmap and its other exports.",
        ]

    def caveats(self) -> list[str]:
        extract = self._extract
        has_authors = any(comment.author for comment in self._view.thread.comments)
        sentences = {
            "Counts show who spoke, not who is right, nor what the wider public thinks.": True,
            "A model makes mistakes, and one wrong link can put all the replies below it on the "
            "wrong side. Read a comment before you cite its summary.": self._graph.model,
            "Only one branch is counted, with the comments that lead to it.": extract.branch,
            "The file names no authors, so one person may have written many comments.": (
                not has_authors
            ),
            "Quality is a model’s guess at how well an argument is put, not at whether it is true. "
            "It is less sure of long comments.": self._view.assessments,
            "A comment that was split may count on both sides.": self._graph.is_reshaped,
            "Repeated points were grouped automatically.": any(
                len(g.nodes) > 1 and not g.is_named for side in SIDES for g in self._groups[side]
            ),
            "Set-aside comments, judged not to be arguments, are counted but not listed.": (
                extract.is_clean and self._graph.set_aside
            ),
            "Names are replaced by pseudonyms. A search for a comment’s words may still find "
            "its author.": extract.is_pseudonymised,
        }
        return _applying(sentences)

    def _reviews(self, reviews: list[Review | None]) -> str:
        counts = Counter(reviews)
        names = {
            Review.CONFIRMED: "confirmed by a person",
            Review.CORRECTED: "set or corrected by a person",
            Review.BULK: "accepted in bulk, perhaps unread",
            None: "not reviewed" if self._graph.model else "as the file gave them",
        }
        return "; ".join(f"{counts[kind]:,} {name}" for kind, name in names.items() if counts[kind])


def _applying(sentences: Mapping[str, object]) -> list[str]:
    return [sentence for sentence, applies in sentences.items() if applies]


def digests(extracts: list[Extract]) -> list[Digest]:
    """Points are grouped as in the window: by meaning where the model is on this machine."""
    embeddings = Embeddings() if catalog.EMBEDDER.is_downloaded else None
    if embeddings:  # All at once, so that the model does not load for each thread.
        graphs = [extract.counted.shown for extract in extracts]
        summaries = (graph.nodes[i].summary for graph in graphs for i in graph.stances)
        embeddings([*(graph.topic for graph in graphs), *filter(None, summaries)])
    return [Digest(extract, embeddings) for extract in extracts]
