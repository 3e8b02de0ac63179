"""`mootmap debates`."""

import argparse

from mootmap.app.commands import inputs, outputs
from mootmap.app.commands.reporting import Reporter
from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.text import counted, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    outputs.add_arguments(parser)
    parser.add_argument(
        "--detail", type=int, default=0, metavar="N", help="from -3 (broad) to 3 (narrow)"
    )
    parser.add_argument(
        "--drop-flagged", action="store_true", help='put debates where few argue under "other"'
    )
    parser.add_argument("--gather", metavar="CLAIM", help="join the threads under this claim")
    parser.add_argument("--offline", action="store_true", help="fail rather than fetch the model")


def run(args: argparse.Namespace) -> None:
    from mootmap.core.analysis.debate_threads import gather  # Here, so that --help loads no numpy.

    outputs.check(args)
    sources = inputs.read(args)
    threads, flagged = (
        _split(sources, args) if args.gather is None else ([gather(sources, args.gather)], set())
    )
    outputs.write(threads, args)
    for thread in (d.thread for d in threads):
        size, flag = counted(len(thread.comments), "comment"), "few argue" * (thread.id in flagged)
        print(printable(f"{thread.id}\t{size}\t{flag}\t{thread.topic}"))


def _split(
    sources: list[Discussion], args: argparse.Namespace
) -> tuple[list[Discussion], set[str]]:
    """The new threads, and the ids of those that are flagged."""
    from mootmap.app.debating import find_debates
    from mootmap.core.analysis.debate_threads import threads_of

    threads: list[Discussion] = []
    flagged, reporter = set(), Reporter(formats.account(sources))
    for source in sources:
        split = find_debates(source, args.detail, offline=args.offline, listen=reporter)
        split = split.without_flagged() if args.drop_flagged else split
        new = threads_of(split, (d.thread.id for d in threads))
        flagged |= {new[n].thread.id for n in range(len(split.debates)) if split.is_flagged(n)}
        threads += new
    return threads, flagged
