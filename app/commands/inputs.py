"""INPUT, and the options for reading it."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mootmap.app import reading
from mootmap.app.commands.options import add_decoding
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.formats.choices import ROLES, Choices
from mootmap.core.text import one_line, printable


class ListThreads(argparse.Action):
    """Acts at once, as --help does, so that no output has to be named."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        if not (path := values or namespace.input):
            parser.error("--list-threads needs INPUT")
        listing = reading.list_threads(path, namespace.encoding)
        with suppress(BrokenPipeError):
            for thread in listing.largest_first():
                print(printable(f"{one_line(thread.id)}\t{thread.comments}\t{thread.title}"))
            sys.stdout.flush()
        parser.exit()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="a file of comments, or a project"
    )
    group = parser.add_argument_group("reading INPUT")
    group.add_argument(
        "--list-threads",
        action=ListThreads,
        nargs="?",
        metavar="INPUT",
        help="print each thread's id, size and title, and stop",
    )
    group.add_argument(
        "--thread", action="append", metavar="ID", help="only this thread; may be repeated"
    )
    group.add_argument("--topic", metavar="CLAIM", help="the claim under debate, for one thread")
    add_decoding(group)
    group.add_argument(
        "--text-column",
        action="append",
        metavar="NAME",
        help="a heading, or a number from 1; repeat it for a thread from each column",
    )
    for role in ROLES:
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the {role} column, or ''")
    group.add_argument(
        "--keep-removed", action="store_true", help="keep the text of what moderators removed"
    )


def read(args: argparse.Namespace) -> list[Discussion]:
    columns = {role: getattr(args, f"{role}_column") for role in ROLES}
    choices = Choices(
        tuple(args.text_column or ()),
        {role: heading for role, heading in columns.items() if heading is not None},
        args.sheet,
        tuple(args.thread or ()),
        args.keep_removed,
    )
    discussions = reading.read(args.input, args.encoding, choices)
    if not args.topic:
        return discussions
    with naming(args.input):
        if len(discussions) > 1:
            raise MootmapError(
                f"it has {len(discussions)} threads; choose one for --topic with --thread"
            )
    return [discussions[0].under(args.topic)]
