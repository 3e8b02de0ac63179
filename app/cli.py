"""The command line. Results go to stdout, progress to stderr, and a failure is one line."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from mootmap.app.commands import (
    convert,
    corpus,
    debates,
    experiment,
    models,
    parse,
    release,
    score,
    train,
)
from mootmap.app.commands.reporting import say
from mootmap.core.errors import MootmapError
from mootmap.core.text import one_line

COMMANDS = {
    "parse": parse,
    "convert": convert,
    "debates": debates,
    "score": score,
    "models": models,
    "train": train,
    "release": release,
    "corpus": corpus,
    "experiment": experiment,
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    try:
        if len(arguments) <= 1 and not any(a in COMMANDS or a.startswith("-") for a in arguments):
            from mootmap.app.main import run_window

            return run_window(Path(arguments[0]) if arguments else None)
        args = build_parser().parse_args(arguments)
        args.run(args)
    except MootmapError as error:
        say(f"mootmap: {one_line(str(error))}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mootmap",
        description="Turns comment threads into argument summary graphs. "
        "With no command, `mootmap [FILE]` opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"mootmap {version('mootmap')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
