"""INPUT, and the options for reading it."""

import argparse
from pathlib import Path

from mootmap.app import reading
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="a file of comments, or a project"
    )
    parser.add_argument("--thread", metavar="ID", help="only this thread")
    parser.add_argument("--topic", metavar="CLAIM", help="the claim under debate, for one thread")
    parser.add_argument("--encoding", help="the input's, where it is not recognised")


def read(args: argparse.Namespace) -> list[Discussion]:
    discussions = [
        d for d in reading.read(args.input, args.encoding) if args.thread in (None, d.thread.id)
    ]
    with naming(args.input):
        if not discussions:
            raise MootmapError(
                f"it has no thread {args.thread!r}" if args.thread else "it has no threads"
            )
        if args.topic and len(discussions) > 1:
            raise MootmapError(
                f"it has {len(discussions)} threads; choose one for --topic with --thread"
            )
    if args.topic:
        discussions = [discussions[0].under(args.topic)]
    return discussions
