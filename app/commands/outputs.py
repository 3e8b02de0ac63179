"""OUT, and the options for writing it."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from mootmap.app import writing
from mootmap.app.reading import is_project
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.store.project import Project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    parser.add_argument(
        "--to",
        choices=writing.WRITERS,
        metavar="FORMAT",
        help="%(choices)s; by default, OUT's suffix decides",
    )
    parser.add_argument("--clean", action="store_true", help="leave out the set-aside comments")
    parser.add_argument(
        "--branch", metavar="ID", help="only this comment, its replies and the path to it"
    )
    parser.add_argument(
        "--pseudonymise", action="store_true", help="replace people's names, also in the texts"
    )


def check(args: argparse.Namespace) -> None:
    """Before any long work."""
    writing.writer_for(args.output, args.to)
    with naming(args.input):
        if args.output.exists() and args.output.samefile(args.input):
            raise MootmapError("the output would replace the input; give it another name")


def write(discussions: Sequence[Discussion], args: argparse.Namespace) -> None:
    needs_project = writing.writer_for(args.output, args.to).is_report and is_project(args.input)
    with Project(args.input, read_only=True) if needs_project else nullcontext() as project:
        writing.write(
            discussions,
            args.output,
            args.to,
            clean=args.clean,
            branch=args.branch,
            pseudonymise=args.pseudonymise,
            project=project,
        )
