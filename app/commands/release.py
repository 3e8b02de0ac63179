"""`mootmap release`."""

import argparse
from pathlib import Path

from mootmap.app import reading
from mootmap.app.commands import train
from mootmap.app.commands.reporting import say
from mootmap.core.errors import MootmapError
from mootmap.core.store.project import Project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="a project or a file")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a .csv or .jsonl file, or a new folder for a corpus",
    )
    parser.add_argument(
        "--test-set",
        type=Path,
        metavar="FILE",
        help="leave out threads that share a comment with it",
    )


def run(args: argparse.Namespace) -> None:
    from mootmap.core.learning import release, splits

    taught, edits = train.read_lessons(args.input), []
    test_set = reading.read(args.test_set) if args.test_set else None
    if args.output.exists() and args.output.samefile(args.input):
        raise MootmapError(
            f"{args.input}: the output would replace the input; give it another name"
        )
    if args.output.suffix.lower() in (".csv", ".jsonl"):
        say(release.write_training_file(splits.apart_from(taught, test_set or ()), args.output))
        return
    if reading.is_project(args.input):
        with Project(args.input, read_only=True) as project:
            edits = project.log.edits
    say(release.write_release(taught, edits, args.output, test_set))
