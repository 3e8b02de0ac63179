"""`mootmap rate`."""

import argparse
from pathlib import Path

from mootmap.app import rating
from mootmap.app.commands.options import add_decoding, add_offline
from mootmap.app.commands.reporting import Reporter
from mootmap.core.formats import named_columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=Path,
        metavar="INPUT",
        help="a table with topic, argument and perhaps analysis; or threads",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    parser.add_argument("--topic", metavar="CLAIM", help="for every row")
    parser.add_argument("--topics", type=Path, metavar="FILE", help="your own topics and keywords")
    parser.add_argument(
        "--learn-from",
        type=Path,
        metavar="FILE",
        help="first retrain on a project's ratings, or a table's scores",
    )
    add_decoding(parser)
    add_offline(parser)


def run(args: argparse.Namespace) -> None:
    named_columns.check_output(args.output, *filter(None, (args.input, args.learn_from)))
    rows = rating.rate(
        args.input,
        args.topic,
        topics_file=args.topics,
        learn_from=args.learn_from,
        encoding=args.encoding,
        sheet=args.sheet,
        offline=args.offline,
        listen=Reporter(),
    )
    named_columns.write(rows, args.output)
