"""`mootmap parse`."""

import argparse

from mootmap.app.commands import inputs, models, outputs
from mootmap.app.commands.reporting import Reporter
from mootmap.core import formats
from mootmap.core.engines import running
from mootmap.core.engines.parsing import Options
from mootmap.core.errors import naming
from mootmap.core.exports.extract import extracts
from mootmap.core.models import versions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    outputs.add_arguments(parser)
    models.add_model_arguments(parser)
    parser.add_argument("--engine", choices=versions.ENGINES)
    parser.add_argument(
        "--model-version", metavar="ID", help="one that `mootmap models list` shows"
    )
    parser.add_argument(
        "--server", metavar="URL", help="send the comments to this OpenAI-compatible server"
    )
    parser.add_argument("--backend", choices=["llama.cpp", "transformers"], default="llama.cpp")
    parser.add_argument("--keep-all", action="store_true", help="never set a comment aside")
    parser.add_argument(
        "--parents",
        choices=["auto", "infer", "topic"],
        default="auto",
        help="follow reply links (auto), ignore them (infer), or attach all to the topic",
    )
    parser.add_argument("--no-summaries", action="store_true")
    parser.add_argument("--no-quality", action="store_true", help="skip quality and relevance")


def run(args: argparse.Namespace) -> None:
    options = Options(
        args.model,
        args.parents,
        args.keep_all,
        not args.no_summaries,
        args.offline,
        args.engine,
        args.model_version,
        args.backend,
        args.server,
        quality=not args.no_quality,
    )
    outputs.check(args)
    discussions = inputs.read(args)
    with naming(args.output):  # A wrong --branch should not cost a parse.
        extracts(discussions, False, args.branch, False, None)
    notes = formats.account(discussions)
    if args.parents == "auto" and any(d.thread.independent for d in discussions):
        notes.append(
            "With no reply column, the comments are taken as independent responses; "
            "for a conversation, add --parents infer."
        )
    if any(d.thread.topic == args.input.stem for d in discussions):
        notes.append("The file states no topic, so its name stands in; give a claim with --topic.")
    parsed = running.parse(discussions, options, Reporter(notes))
    outputs.write(parsed, args)
