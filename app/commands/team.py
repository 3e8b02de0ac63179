"""`mootmap team`."""

import argparse
from pathlib import Path

from mootmap.core.errors import MootmapError
from mootmap.core.store.project import Project
from mootmap.core.teams import handing_out, merging
from mootmap.core.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    out = actions.add_parser("hand-out", help="write a packet for each person")
    merge = actions.add_parser("merge", help="take in the edits of packets or copies")
    status = actions.add_parser("status", help="print progress and agreement")
    for action in (out, merge, status):
        action.add_argument("project", type=Path, metavar="PROJECT")
    out.add_argument("people", nargs="+", metavar="NAME")
    out.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    out.add_argument(
        "--overlap", type=float, default=20, metavar="PERCENT", help="of the threads; by default 20"
    )
    out.add_argument(
        "--raters", type=int, default=2, help="people for each shared thread; by default 2"
    )
    out.add_argument(
        "--thread", action="append", default=[], metavar="ID", help="only this one; may be repeated"
    )
    out.add_argument("--blind", action="store_true", help="lock blind mode on")
    out.add_argument("--checks", action="store_true", help="put attention checks among the ratings")
    merge.add_argument("packets", type=Path, nargs="+", metavar="PACKET")


def run(args: argparse.Namespace) -> None:
    with Project(args.project, read_only=args.action == "status") as project:
        if args.action == "hand-out":
            terms = handing_out.Terms(args.overlap / 100, args.raters, args.blind, args.checks)
            for path in handing_out.hand_out(project, args.people, args.output, terms, args.thread):
                print(path)
        elif args.action == "merge":
            failures = []
            for path in args.packets:
                try:
                    print(printable(merging.merge(project, path)))
                except MootmapError as error:
                    failures.append(str(error))
            if failures:
                raise MootmapError("; ".join(failures))
        else:
            from mootmap.core.teams import report

            print(printable(report.as_text(project)))
