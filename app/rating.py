"""Rating a file: the one road for the command and for scripts."""

from pathlib import Path

from mootmap.app import reading
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats import Choices
from mootmap.core.formats.named_columns import Table
from mootmap.core.jobs import Job
from mootmap.core.progress import Listener, Notice, results
from mootmap.core.quality import retraining, tables, topics
from mootmap.core.store.project import Project


def rate(
    path: Path | str,
    topic: str | None = None,
    *,
    topics_file: Path | str | None = None,
    learn_from: Path | str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    offline: bool = False,
    listen: Listener | None = None,
) -> list[list[str]]:
    """The file's header and rows, with the scores added. Threads give a row for each node."""
    path, keywords, adjustment = Path(path), "", list[float]()
    found = _table(path, encoding, sheet)
    table = found if found and found.column(*tables.ARGUMENT) is not None else None
    if not table:
        try:
            discussions = reading.read(path, encoding, Choices(sheet=sheet))
        except MootmapError as error:
            raise MootmapError(f"{path}: {tables.LAYOUT}") if found else error from None
        table = tables.table_of([d.under(topic) if topic else d for d in discussions])
    if reading.is_project(path):
        with Project(path, read_only=True) as project:
            keywords, adjustment = project.setting(topics.SETTING), project.scorer_adjustment
    with naming(path):
        arguments = tables.arguments_in(table, topic)
        if not any(row.argument for row in arguments):
            raise MootmapError("it holds no arguments")
    chosen = (
        topics.read_file(Path(topics_file))
        if topics_file
        else topics.read(keywords or topics.standard())
    )
    if learn_from:
        adjustment = _learned(Path(learn_from), offline, listen)
    if listen and not all(row.topic for row in arguments):
        listen(Notice("Rows with no topic get no relevance, and a less sure quality; see --topic."))
    scores = results(Job(tables.run, arguments, chosen, adjustment, offline), listen)
    return list(tables.with_scores(table, list(scores)))


def _table(path: Path, encoding: str | None = None, sheet: str | None = None) -> Table | None:
    return None if reading.is_project(path) else Table.read(path, encoding, sheet)


def _learned(path: Path, offline: bool, listen: Listener | None) -> list[float]:
    found = _table(path)
    table = found if found and found.column(*tables.ARGUMENT) is not None else None
    discussions = [] if table else reading.read(path)
    with naming(path):
        rated = tables.ratings_in(table) if table else retraining.ratings_in(discussions)
        (outcome,) = results(Job(retraining.retrain, rated, offline), listen)
    if listen:
        listen(Notice(str(outcome)))
    return outcome.adjustment if outcome.is_better else []
