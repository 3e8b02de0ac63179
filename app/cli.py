"""The command line. Results go to stdout, progress to stderr, and a failure is one line."""

import argparse
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from pathlib import Path

from mootmap import __version__
from mootmap.app.commands.reporting import say
from mootmap.core.errors import MootmapError
from mootmap.core.text import one_line

COMMANDS = {
    "parse": "predict a graph for every thread",
    "convert": "read and write, with no model",
    "debates": "split threads into debates, or gather them under one claim",
    "score": "score graphs against gold ones",
    "rate": "score the quality and relevance of a table's arguments",
    "team": "hand out packets, merge them, and report progress and agreement",
    "agree": "aggregate several people's labels",
    "models": "manage the model files",
    "train": "learn from reviewed work, and store a model version",
    "release": "export reviewed work as training data, or as a corpus",
    "corpus": "fetch the first paper's corpora, or take them from a folder",
    "experiment": "train on every mix of corpora, and score on each",
}
"""Each is a module of app/commands, which loads only when it is called."""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    try:
        if len(arguments) <= 1 and not any(a in COMMANDS or a.startswith("-") for a in arguments):
            from mootmap.app.main import run_window

            return run_window(Path(arguments[0]) if arguments else None)
        args = build_parser(arguments[:1]).parse_args(arguments)
        args.run(args)
    except MootmapError as error:
        say(f"mootmap: {one_line(str(error))}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build_parser(loaded: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mootmap",
        description="Turns comment threads into argument summary graphs. "
        "With no command, `mootmap [FILE]` opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"mootmap {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name in loaded:
            module = import_module(f"mootmap.app.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
