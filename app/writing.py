"""Writing by file name: the one road for the window, the commands and scripts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.exports.extract import Extract, extracts
from mootmap.core.files import check_target, save
from mootmap.core.store import schema
from mootmap.core.store.project import Project


@dataclass(frozen=True)
class Writer:
    title: str
    suffix: str
    function: str
    """Named rather than imported, so that Qt and the office libraries load only when used."""
    purpose: str
    is_report: bool = False
    """Its function takes extracts rather than discussions, to say what was left out."""

    @property
    def is_picture(self) -> bool:
        return ".pictures:" in self.function

    def as_job(self, chosen: list[Extract]) -> Iterator[bytes]:
        yield self.write(chosen)

    def write(self, chosen: list[Extract]) -> bytes:
        function: Callable[[object], bytes] = resolve_name(f"mootmap.{self.function}")
        return function(chosen if self.is_report else [extract.view for extract in chosen])


_TABLE = "A row for each point, for spreadsheets and statistics."
_MAP = "For argument-mapping tools: a statement for each point, with its comment."
WRITERS = {
    "jsonl": Writer(
        "JSON Lines", ".jsonl", "core.formats.jsonl:write", "Everything; Mootmap reads it back."
    ),
    "html": Writer(
        "Report",
        ".html",
        "app.exports.report:write",
        "The overview, the tree and every comment, in one file that works offline.",
        is_report=True,
    ),
    "docx": Writer(
        "Briefing",
        ".docx",
        "app.exports.briefing:write",
        "Two pages for each thread, with the quotations that you pinned (P).",
        is_report=True,
    ),
    "csv": Writer("CSV table", ".csv", "core.exports.csv:write", _TABLE),
    "xlsx": Writer("Excel workbook", ".xlsx", "core.exports.xlsx:write", _TABLE),
    "pdf": Writer("PDF pages", ".pdf", "app.tree.pictures:pdf", "The tree on A3 pages, to print."),
    "svg": Writer("SVG picture", ".svg", "app.tree.pictures:svg", "The tree, sharp at any size."),
    "png": Writer("PNG picture", ".png", "app.tree.pictures:png", "The tree, to paste anywhere."),
    "markdown": Writer(
        "Markdown", ".md", "app.exports.markdown:write", "A nested outline, with the comments."
    ),
    "argdown": Writer("Argdown", ".argdown", "core.exports.argdown:write", _MAP),
    "aif": Writer("AIF", ".json", "core.exports.aif:write", _MAP),
    "xaif": Writer("xAIF", ".json", "core.exports.aif:write_extended", _MAP),
    "graphml": Writer(
        "GraphML", ".graphml", "core.exports.graphml:write", "For Gephi, yEd and networkx."
    ),
    "dot": Writer("DOT", ".dot", "app.exports.dot:write", "For Graphviz to lay out."),
    "text": Writer(
        "The paper's text form", ".txt", "core.formats.paper:write", "Links and summaries only."
    ),
}


def writer_for(path: Path, to: str | None = None) -> Writer:
    """Fails now, rather than after a long parse, where the file could not be written."""
    by_suffix: dict[str, Writer] = {}
    for each in WRITERS.values():
        by_suffix.setdefault(each.suffix, each)
    suffix = path.suffix.lower()
    writer = WRITERS.get(to) if to else by_suffix.get(suffix) or WRITERS.get(suffix[1:])
    with naming(path):
        if not writer:
            raise MootmapError(
                f"not a format that Mootmap writes; end the name in {', '.join(by_suffix)}"
            )
        check_target(path)
        if schema.is_database(path):
            raise MootmapError("this is a project, which an export must not replace")
    return writer


def write(
    discussions: Sequence[Discussion],
    path: Path | str,
    to: str | None = None,
    *,
    clean: bool = False,
    branch: str | None = None,
    pseudonymise: bool = False,
    project: Project | None = None,
) -> None:
    """A failure leaves the old file as it was.

    `clean` leaves out the set-aside comments. `branch` is a node's id or number. From `project`,
    reports take the shares that its random checks give.
    """
    path = Path(path)
    writer = writer_for(path, to)
    with naming(path):
        data = writer.write(extracts(discussions, clean, branch, pseudonymise, project))
    save(data, path)
