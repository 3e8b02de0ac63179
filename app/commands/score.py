"""`mootmap score`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from mootmap.app import reading
from mootmap.core import metrics
from mootmap.core.errors import naming
from mootmap.core.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD")
    parser.add_argument("predicted", type=Path, metavar="PREDICTED")
    parser.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> None:
    gold, predicted = reading.read(args.gold), reading.read(args.predicted)
    with naming(f"{args.gold} against {args.predicted}"):
        report = metrics.score(gold, predicted)
    if args.json:
        by_thread = {i: asdict(scores) for i, scores in report.threads.items()}
        print(
            json.dumps(
                {
                    **asdict(report.mean),
                    "threads": len(by_thread),
                    "notes": report.notes,
                    "by_thread": by_thread,
                }
            )
        )
        return
    for name, value in asdict(report.mean).items():
        print(f"{metrics.TITLES[name]:<20}{value:7.3f}")
    print(f"Means over {counted(len(report.threads), 'thread')}.", *report.notes, sep="\n")
