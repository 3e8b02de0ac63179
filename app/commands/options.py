"""Options that several commands have."""

import argparse


def add_offline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="fail rather than fetch a model")


def add_decoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--encoding", help="the input's, where it is not recognised")
    parser.add_argument("--sheet", metavar="NAME", help="only this sheet of a workbook")
