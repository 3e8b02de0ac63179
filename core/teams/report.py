"""A team's progress and agreement, in plain sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from mootmap.core.edits import Field, Mode
from mootmap.core.store.project import Project
from mootmap.core.teams.agreement import LEAST_SHARED, Agreement, Pair
from mootmap.core.teams.decisions import Decisions
from mootmap.core.teams.handing_out import team
from mootmap.core.teams.methods import INDEPENDENT, Kind
from mootmap.core.teams.packet import failed_checks
from mootmap.core.text import counted

TITLES = {
    Kind.PARENT: "Parents",
    Kind.RELATION: "Relations, under the same parent",
    Kind.ARGUMENT: "Ratings of arguments",
    Kind.ANALYSIS: "Ratings of analyses",
}
MODES = {Mode.BLIND: "Blind work", Mode.ASSISTED: "Assisted work"}
MOST_PAIRS = 200
_BANDS = {0.8: "almost perfect", 0.6: "substantial", 0.4: "moderate", 0.2: "fair", 0: "slight"}
"""Landis and Koch's."""


@dataclass(frozen=True)
class Person:
    name: str
    threads: int
    comments: int
    links: int
    ratings: int
    failures: int
    is_inattentive: bool

    @property
    def progress(self) -> str:
        return (
            f"{self.links:,} of {counted(self.comments, 'link')} reviewed and {self.ratings:,} "
            f"rated, in {counted(self.threads, 'thread')}."
            + f" Failed {counted(self.failures, 'attention check')}." * bool(self.failures)
            + " Their ratings are not counted." * self.is_inattentive
        )


def people(project: Project, decisions: Decisions) -> list[Person]:
    """As of the last merge. Someone with no packet is measured on the threads that they touched."""
    plan, failures = team(project), failed_checks(decisions.edits)
    done = {
        (e.author, e.thread, e.change.node, e.change.field)
        for e in decisions.standing
        if e.mode in INDEPENDENT
        and e.change.field in (Field.LINK, Field.ARGUMENT)
        and (comment := project.threads[e.thread].by_id.get(e.change.node))
        and not comment.is_blank
    }
    counts = Counter((author, thread, field) for author, thread, _, field in done)
    found = []
    for name in dict.fromkeys([*plan, *sorted(author for author, _, _ in counts)]):
        ids = plan.get(name) or {thread for author, thread, _ in counts if author == name}
        threads = [project.threads[i] for i in ids]
        links, ratings = (
            sum(counts[name, i, f] for i in ids) for f in (Field.LINK, Field.ARGUMENT)
        )
        size = sum(len(thread.comments) - len(thread.blank) for thread in threads)
        found.append(
            Person(
                name, len(ids), size, links, ratings, failures[name], name in project.inattentive
            )
        )
    return found


def sentences(agreement: Agreement, kind: Kind, mode: Mode) -> Iterator[tuple[str, str]]:
    """Each figure, with what it means."""
    names = agreement.votes.annotators
    if len(names) < 2:
        yield "No shared items", "Fewer than two people have done such work."
        return
    if (alpha := agreement.alpha) is not None:
        yield (
            f"Krippendorff’s alpha {alpha:.2f}, on {counted(agreement.shared_items, 'item')}",
            "Everyone’s agreement beyond chance, where 1 is perfect and 0 is chance. "
            + _reliance(alpha, agreement.shared_items)
            + " People who saw the same proposals agree more for it." * (mode is Mode.ASSISTED)
            + " SENSEI-ASG’s annotators had a kappa of 0.57." * (kind is Kind.RELATION),
        )
    for (first, second), _ in zip(combinations(names, 2), range(MOST_PAIRS), strict=False):
        figure, meaning = _pair(agreement.pair(first, second))
        yield f"{first} and {second}: {figure}", meaning
    for name, kappa in agreement.reliabilities.items():
        yield (
            f"{name}: reliability {kappa:.2f}",
            f"Their mean kappa with all who share {LEAST_SHARED} items or more: {_band(kappa)}.",
        )
    if (average := agreement.task_average) is not None:
        yield f"Task average {average:.2f}", f"The mean of the reliabilities: {_band(average)}."
    else:
        yield "No reliabilities yet", f"They take a kappa over {LEAST_SHARED} shared items."


def _reliance(alpha: float, items: int) -> str:
    """By Krippendorff's own thresholds."""
    if items < LEAST_SHARED:
        return "So few items say little."
    if alpha >= 0.667:
        return "These labels can be relied on" + ("." if alpha >= 0.8 else ", tentatively.")
    return "That is too low to rely on one person’s labels."


def _pair(pair: Pair) -> tuple[str, str]:
    if not pair.shared:
        return "no shared items", "Nothing has been reviewed by both."
    same = f"{pair.same:,} of {pair.shared:,} agree"
    if pair.kappa is None:
        return f"{same}; kappa undefined", "Both gave one label throughout, as chance would too."
    few = " So few items say little." * (pair.shared < LEAST_SHARED)
    return f"{same}; kappa {pair.kappa:.2f}", f"Cohen’s kappa: {_band(pair.kappa)}.{few}"


def _band(kappa: float) -> str:
    band = next((name for floor, name in _BANDS.items() if kappa > floor), None)
    return f"{band} agreement beyond chance" if band else "no better than chance"


def as_text(project: Project) -> str:
    decisions = Decisions.of(project)
    lines = [f"{person.name}: {person.progress}" for person in people(project, decisions)]
    for kind, title in TITLES.items():
        for mode, work in MODES.items():
            if (agreement := Agreement(decisions.votes(kind, (mode,)))).votes.items:
                lines += ["", f"{title}; {work.lower()}"]
                lines += [f"  {figure}. {why}" for figure, why in sentences(agreement, kind, mode)]
                labels, pairs = agreement.votes.labels[:8], agreement.confusion
                lines += [
                    f"  {a} / {b}: {pairs[i, j]:,}"
                    for i, a in enumerate(labels)
                    for j, b in enumerate(labels)
                    if i <= j and pairs[i, j]
                ]
    return "\n".join(lines) or "Nobody has reviewed or rated anything yet."
