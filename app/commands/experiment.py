"""`mootmap experiment`."""

import argparse
from pathlib import Path

from mootmap.app.commands import train
from mootmap.app.commands.reporting import say
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import home
from mootmap.core.jobs import training_module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="+", metavar="LABEL=CORPUS", help="such as S=sensei D=debatabase A=essays/"
    )
    parser.add_argument(
        "--limit", type=int, metavar="N", help="use only N threads of each training split"
    )
    parser.add_argument(
        "--work", type=Path, metavar="FOLDER", help="for checkpoints and finished cells"
    )
    train.add_recipe_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from mootmap.core.learning.corpus import Corpus

    recipe, corpora = train.recipe_from(args, "paper"), {}
    if args.limit is not None and args.limit < 1:
        raise MootmapError("--limit must be at least 1")
    for given in args.corpora:
        label, _, name = given.rpartition("=")
        corpora[label or Path(name).name] = found = Corpus.read(name, args.limit)
        say(
            f"{given}: {len(found.train)}, {len(found.val)} and {len(found.test)} to train, "
            f"validate and test. {found.note}"
        )
    work = args.work or home("experiments")
    with naming(work):
        work.mkdir(parents=True, exist_ok=True)
    for table in train.following(
        training_module("experiment").experiment(recipe, corpora, work, args.offline)
    ):
        print(table)
