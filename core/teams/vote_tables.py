"""Votes from a table, and aggregated labels as one."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.engines.heads import Floats
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import values
from mootmap.core.formats.named_columns import Table
from mootmap.core.models import catalog
from mootmap.core.progress import Listener, Notice, results
from mootmap.core.teams import aggregation
from mootmap.core.teams.agreement import Agreement
from mootmap.core.teams.instance_based import item_features
from mootmap.core.teams.methods import DEFAULT
from mootmap.core.teams.votes import Votes
from mootmap.core.text import counted, one_line

HEADER = ["item", "label", "probability"]
LAYOUT = "it needs a row for each vote, under item, annotator and label"
MAX_LABELS, MAX_CELLS, MAX_PAIRS = 1000, 20_000_000, 200_000_000
"""Cells are items × labels. Pairs are of votes on one item."""
_COLUMNS = (
    ("item", "itemid", "task", "taskid"),
    ("annotator", "annotatorid", "worker", "workerid", "rater", "coder"),
    ("label", "rating", "vote", "answer"),
)


def agree(
    path: Path | str,
    method: str = DEFAULT,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    offline: bool = False,
    listen: Listener | None = None,
) -> dict[Hashable, tuple[str, float]]:
    """Each item's likeliest label, with its probability."""
    table = Table.read(Path(path), encoding, sheet)
    with naming(path):
        if not table:
            raise MootmapError(f"not a table; {LAYOUT}")
        items, annotators, labels = (table.required(*names, layout=LAYOUT) for names in _COLUMNS)
        items = list(map(values.identifier, items))  # Ids that differ in case are different.
        annotators, labels = _spelled_alike(annotators), _spelled_alike(labels)
        votes = _votes(table.lines, items, annotators, labels)
    features = gold = None
    if method == "ia":
        spelling = {label.casefold(): label for label in votes.labels}
        stated = _by_item(items, table.column("gold", "truth"))
        gold = {i: spelling.get(values.identifier(g).casefold(), g) for i, g in stated.items()}
        votes = replace(votes, labels=[*votes.labels, *sorted({*gold.values()} - {*votes.labels})])
        features = _features(table, items, votes, offline, listen)
    if listen:
        listen(Notice(_account(votes, sum(map(bool, labels)))))
    return aggregation.verdicts(votes, aggregation.aggregate(votes, method, features, gold))


def _spelled_alike(cells: list[str]) -> list[str]:
    """ "Yes" and "yes" are one label, as are 1 and 1.0. The first spelling is kept."""
    first: dict[str, str] = {}
    plain = {cell: values.identifier(one_line(cell)) for cell in dict.fromkeys(cells)}
    spelled = {cell: first.setdefault(name.casefold(), name) for cell, name in plain.items()}
    return [spelled[cell] for cell in cells]


def _votes(lines: list[int], *columns: list[str]) -> Votes:
    for line, item, annotator, label in zip(lines, *columns, strict=True):
        if label and not (item and annotator):
            raise MootmapError(f"line {line} has a label but no {'annotator' if item else 'item'}")
    votes = Votes.of((i, a, label) for i, a, label in zip(*columns, strict=True) if label)
    if not votes.items:
        raise MootmapError("it holds no votes")
    if len(votes.labels) > MAX_LABELS or len(votes.items) * len(votes.labels) > MAX_CELLS:
        raise MootmapError(
            f"{len(votes.labels):,} different labels are past the limit of {MAX_LABELS:,}, "
            f"or of {MAX_CELLS:,} for items × labels"
        )
    if (votes.counts.sum(1) ** 2).sum() > MAX_PAIRS:
        raise MootmapError(f"its items have more pairs of votes than the limit of {MAX_PAIRS:,}")
    return votes


def _by_item(items: list[str], cells: list[str] | None) -> dict[Hashable, str]:
    return {item: cell for item, cell in zip(items, cells or (), strict=False) if cell}


def _features(
    table: Table, items: list[str], votes: Votes, offline: bool, listen: Listener | None
) -> Floats:
    topics = _by_item(items, _spelled_alike(table.column("topic") or []))
    texts, vectors = _by_item(items, table.column("text", "argument")), None
    if texts:
        list(results(catalog.fetch([catalog.EMBEDDER], offline), listen))
        vectors = Embeddings()([texts.get(item, "") for item in votes.items])
    elif not topics and listen:
        listen(Notice("With no topic or text column, reliability cannot depend on the item."))
    return item_features([topics.get(item, "") for item in votes.items], vectors)


def _account(votes: Votes, given: int) -> str:
    alpha, repeated = Agreement(votes).alpha, given - len(votes.item)
    return (
        f"{counted(len(votes.item), 'vote')} by {counted(len(votes.annotators), 'annotator')} on "
        f"{counted(len(votes.items), 'item')}; Krippendorff’s alpha "
        + ("undefined." if alpha is None else f"{alpha:.2f}.")
        + f" Where someone voted again, their last vote counts ({repeated:,})." * bool(repeated)
    )
