"""`mootmap agree`."""

import argparse
from pathlib import Path

from mootmap.app import reading
from mootmap.app.commands.options import add_decoding, add_offline
from mootmap.app.commands.reporting import Reporter
from mootmap.core.formats import named_columns
from mootmap.core.store.project import Project
from mootmap.core.teams import vote_tables
from mootmap.core.teams.decisions import Decisions
from mootmap.core.teams.methods import DEFAULT, METHODS, Kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=Path,
        metavar="VOTES",
        help="a table with item, annotator and label; or a project",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    parser.add_argument("--method", choices=METHODS, default=DEFAULT, help="by default %(default)s")
    parser.add_argument(
        "--of", choices=list(map(str, Kind)), default="link", help="which of a project's decisions"
    )
    add_decoding(parser)
    add_offline(parser)


def run(args: argparse.Namespace) -> None:
    named_columns.check_output(args.output, args.input)
    reporter = Reporter()
    if reading.is_project(args.input):
        with Project(args.input, read_only=True) as project:
            rows = list(Decisions.of(project).rows(Kind(args.of), args.method))
    else:
        found = vote_tables.agree(
            args.input,
            args.method,
            encoding=args.encoding,
            sheet=args.sheet,
            offline=args.offline,
            listen=reporter,
        )
        rows = [vote_tables.HEADER, *([str(i), label, str(p)] for i, (label, p) in found.items())]
    named_columns.write(rows, args.output)
    reporter.flush()
