"""`mootmap corpus`."""

import argparse
from pathlib import Path

from mootmap.app.commands.reporting import say
from mootmap.core.errors import MootmapError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", choices=["sensei", "debatabase"], nargs="?", help="by default, both"
    )
    parser.add_argument(
        "--accept-terms", action="store_true", help="without it, the terms are only shown"
    )
    parser.add_argument(
        "--from", dest="origin", metavar="FOLDER", help="a copy, or a mirror's address"
    )


def run(args: argparse.Namespace) -> None:
    from mootmap.core.learning.corpus import HOST, SOURCES

    sources = [SOURCES[args.name]] if args.name else list(SOURCES.values())
    origin = args.origin or HOST
    for source in sources:
        say(f"{source.terms} Source: github.com/{source.repository} at {source.commit[:10]}.")
    if not args.accept_terms and "://" in origin:
        raise MootmapError(
            "nothing was fetched; if your use is within these terms, add --accept-terms"
        )
    for source in sources:
        for line in source.install(origin if "://" in origin else Path(origin)):
            say(line)
        print(source.folder)
