"""OUT, and the options for writing it."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from mootmap.app import writing
from mootmap.app.reading import is_project
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.exports.extract import extracts
from mootmap.core.files import check_target
from mootmap.core.store.project import Project
from mootmap.core.store.schema import SUFFIX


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
    if not _makes_project(args):
        writing.writer_for(args.output, args.to)
    with naming(args.output):
        check_target(args.output, args.input)
        if _makes_project(args) and args.output.exists():
            raise MootmapError("it exists already, and a project is never replaced")


def _makes_project(args: argparse.Namespace) -> bool:
    return not args.to and args.output.suffix.lower() == SUFFIX


def write(discussions: Sequence[Discussion], args: argparse.Namespace) -> None:
    if _makes_project(args):
        with naming(args.output):
            chosen = extracts(discussions, args.clean, args.branch, args.pseudonymise, None)
        Project.create(args.output, [extract.view for extract in chosen]).close()
        return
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
