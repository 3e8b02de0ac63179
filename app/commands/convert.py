"""`mootmap convert`."""

import argparse

from mootmap.app.commands import inputs, outputs
from mootmap.app.commands.reporting import say
from mootmap.core import formats


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    outputs.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    outputs.check(args)
    discussions = inputs.read(args)
    outputs.write(discussions, args)
    say("\n".join(formats.account(discussions)))
