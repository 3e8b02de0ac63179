"""manage the model files"""

import argparse

from mootmap.app.commands.reporting import Reporter
from mootmap.core.engines import running
from mootmap.core.engines.parsing import Options
from mootmap.core.models import catalog


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="a GGUF file, a model folder or a name on Hugging Face")
    parser.add_argument("--offline", action="store_true", help="fail rather than fetch a model")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    add_model_arguments(
        actions.add_parser("path", help="print the GGUF file's path, fetching it if need be")
    )
    actions.add_parser("remove", help="delete the default model's files")


def run(args: argparse.Namespace) -> None:
    if args.action == "remove":
        catalog.remove_default_models()
    else:
        print(running.model_path(Options(args.model, offline=args.offline), Reporter()))
