"""`mootmap models`."""

import argparse
from pathlib import Path

from mootmap.app.commands.options import add_offline
from mootmap.app.commands.reporting import Reporter
from mootmap.core.engines import running
from mootmap.core.engines.parsing import Options
from mootmap.core.jobs import Job
from mootmap.core.models import catalog, pack, versions
from mootmap.core.progress import results


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="a GGUF file, a model folder or a name on Hugging Face")
    add_offline(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    add_model_arguments(
        actions.add_parser("path", help="print the GGUF file's path, fetching it if need be")
    )
    actions.add_parser("remove", help="delete the default model's files")
    packing = actions.add_parser("pack", help="write every default model as one file")
    packing.add_argument("-o", "--output", type=Path, required=True, metavar="PACK.zip")
    add_offline(packing)
    actions.add_parser("install", help="install a model pack").add_argument("path", type=Path)
    actions.add_parser("list", help="list the model versions; * marks a default")
    actions.add_parser("use", help="make a version its engine's default").add_argument("version")
    importing = actions.add_parser(
        "import", help="add a version, or a peft adapter, made elsewhere"
    )
    importing.add_argument("path", type=Path)
    exporting = actions.add_parser("export", help="write a version as a zip file")
    exporting.add_argument("version")
    exporting.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")


def run(args: argparse.Namespace) -> None:
    match args.action:
        case "path":
            print(running.model_path(Options(args.model, offline=args.offline), Reporter()))
        case "remove":
            catalog.remove_default_models()
        case "pack":
            list(results(pack.make(args.output, args.offline), Reporter()))
        case "install":
            list(results(Job(pack.install, args.path), Reporter()))
        case "list":
            for version in versions.every():
                print(
                    "*" if version == versions.default(version.engine) else " ",
                    version.id,
                    version.about,
                )
        case "use":
            versions.set_default(chosen := versions.named(args.version), chosen.engine)
        case "import":
            print(versions.import_from(args.path).id)
        case "export":
            versions.named(args.version).export(args.output)
