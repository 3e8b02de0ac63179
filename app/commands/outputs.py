"""OUT, and the options for writing it."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from mootmap.app import writing
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    parser.add_argument(
        "--to", choices=writing.WRITERS, help="the output's format, if not its suffix's"
    )
    parser.add_argument("--clean", action="store_true", help="leave out the set-aside comments")


def check(args: argparse.Namespace) -> None:
    """Before any long work."""
    writing.writer_for(args.output, args.to)
    with naming(args.input):
        if args.output.exists() and args.output.samefile(args.input):
            raise MootmapError("the output would replace the input; give it another name")


def write(discussions: Sequence[Discussion], args: argparse.Namespace) -> None:
    writing.write(discussions, args.output, args.to, clean=args.clean)
