"""Rates the arguments of a table, and reads the scores that one holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.exports.rows import cell
from mootmap.core.formats import headings, limits, values
from mootmap.core.formats.named_columns import Table
from mootmap.core.models import catalog
from mootmap.core.models.cpu import on_every_core
from mootmap.core.progress import Notice, Progress
from mootmap.core.quality import parts, topics
from mootmap.core.quality.assessing import TASK
from mootmap.core.quality.retraining import Rated

ADDED = (
    "quality",
    "relevance",
    "argument_quality",
    "analysis_quality",
    "off_topic",
    "main_topic",
    "main_topic_score",
)
ARGUMENT = ("argument", "arguments", "argumenttext")
LAYOUT = "a table to rate has the columns topic, argument and perhaps analysis"
_NOTHING = ("", "na", "nan", "none", "null")
Row = dict[str, float | str | bool | None]


def _headings(part: str) -> list[str]:
    return [
        *(kind + part for kind in ("wa", "ia", "macep", "mace")),
        f"{part}rating",
        f"{part}score",
    ]


_SCORES = {
    "argument": [*_headings("argument"), *_headings("arg"), "wa", "macep", "score"],
    "analysis": _headings("analysis"),
}


@dataclass(frozen=True)
class Argument:
    topic: str
    argument: str
    analysis: str = ""


def arguments_in(table: Table, topic: str | None = None) -> list[Argument]:
    """An empty topic cell means the topic above it, as people type it in a spreadsheet."""
    claims, blank = table.required(*ARGUMENT, layout=LAYOUT), [""] * len(table.rows)
    stated = [topic] * len(claims) if topic else table.column("topic", "motion") or blank
    typed = table.column("analysis", "analyses", "analysistext", "reasoning") or blank
    reasons = ["" if headings.plain(text) in _NOTHING else text for text in typed]
    for line, *texts in zip(table.lines, stated, claims, reasons, strict=True):
        if max(map(len, texts)) > limits.COMMENT_CHARACTERS:
            raise MootmapError(
                f"line {line} has a text past the limit of {limits.COMMENT_CHARACTERS:,} characters"
            )
    filled: list[str] = list(accumulate(stated, _own_or_above))
    return list(map(Argument, filled, claims, reasons))


def _own_or_above(above: str, own: str) -> str:
    return own or above


def table_of(discussions: Sequence[Discussion]) -> Table:
    """A row for each node, split into its two parts."""
    rows = [
        [view.thread.id, i, view.shown.topic, split.argument, split.analysis]
        for view in discussions
        for i in view.shown.nodes
        if i not in view.texts.blank
        for split in [parts.parts_of(view, i)]
    ]
    return Table(
        ["thread", "id", "topic", "argument", "analysis"], rows, list(range(2, len(rows) + 2))
    )


def ratings_in(table: Table) -> list[Rated]:
    """From ArgAnalysis35K's layout, or ibm-argq-30k's. WA is preferred, then IA, then MACE-P."""
    rated, arguments = [], arguments_in(table)
    for part, names in _SCORES.items():
        for line, row, score in zip(
            table.lines, arguments, table.column(*names) or (), strict=False
        ):
            if score and (text := getattr(row, part)):
                if (share := values.share(score)) is None:
                    raise MootmapError(f"line {line} has the score {score!r}, not one from 0 to 1")
                rated.append(Rated(text, row.topic, share))
    if not rated:
        raise MootmapError("it has no column of scores, such as WA_arg, WA_analysis or score")
    return rated


def run(
    arguments: Sequence[Argument], chosen: topics.Topics, adjustment: Sequence[float], offline: bool
) -> Iterator[Row | Progress | Notice]:
    """For a Job. A row without an argument gets no scores, and one without a topic no relevance."""
    from mootmap.core.models.embedder import unpacked
    from mootmap.core.quality.scorer import Scorer

    yield from catalog.prepare_scorer(offline)
    scorer = Scorer(adjustment)
    model = topics.Model(chosen, scorer.embed)

    def rated(row: Argument) -> Row:
        scores: Row = {}
        if row.argument:
            found = scorer.assess(row.topic, row.argument, row.analysis)
            fits = model.scores(unpacked([found.meaning]))[0]
            scores |= found.scores() | ({} if row.topic else {"relevance": None, "off_topic": None})
            scores["main_topic"] = list(chosen)[int(fits.argmax())]
            scores["main_topic_score"] = round(float(fits.max()), 4)
        return scores

    for done, scores in enumerate(on_every_core(rated, arguments), 1):
        yield scores
        yield Progress(TASK, done, len(arguments))


def with_scores(table: Table, scores: Sequence[Row]) -> Iterator[list[str]]:
    """A column that has the name of an added one is kept, under another."""
    yield [*(f"source: {h}" if h.lower() in ADDED else h for h in table.headings), *ADDED]
    for cells, row in zip(table.rows, scores, strict=True):
        yield [*cells, *(cell(row.get(name)) for name in ADDED)]
