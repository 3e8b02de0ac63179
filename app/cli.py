"""The command line. Results go to stdout, progress to stderr, and a failure is one line."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from mootmap.app import files
from mootmap.core import formats, metrics
from mootmap.core.discussion import Discussion
from mootmap.core.engines import running
from mootmap.core.engines.parsing import Options
from mootmap.core.errors import MootmapError, naming
from mootmap.core.models import catalog
from mootmap.core.progress import Notice, Progress
from mootmap.core.text import counted, one_line

COMMANDS = ("parse", "convert", "score", "models")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    try:
        if len(arguments) <= 1 and not any(a in COMMANDS or a.startswith("-") for a in arguments):
            from mootmap.app.main import run_window

            return run_window(Path(arguments[0]) if arguments else None)
        args = build_parser().parse_args(arguments)
        args.run(args)
    except MootmapError as error:
        _say(f"mootmap: {one_line(str(error))}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mootmap",
        description="Turns comment threads into argument summary graphs. "
        "With no command, `mootmap [FILE]` opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"mootmap {version('mootmap')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    in_out = argparse.ArgumentParser(add_help=False)
    in_out.add_argument(
        "input", type=Path, metavar="INPUT", help="a file of comments, or a project"
    )
    in_out.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    in_out.add_argument(
        "--to", choices=files.WRITERS, help="the output's format, if not its suffix's"
    )
    in_out.add_argument("--clean", action="store_true", help="leave out the set-aside comments")
    in_out.add_argument("--thread", metavar="ID", help="only this thread")
    in_out.add_argument("--topic", metavar="CLAIM", help="the claim under debate, for one thread")
    in_out.add_argument("--encoding", help="the input's, where it is not recognised")
    model = argparse.ArgumentParser(add_help=False)
    model.add_argument("--model", help="a GGUF file, a model folder or a name on Hugging Face")
    model.add_argument("--offline", action="store_true", help="fail rather than fetch a model")

    parse = commands.add_parser(
        "parse", parents=[in_out, model], help="predict a graph for every thread"
    )
    parse.add_argument("--engine", choices=["staged"], default="staged")
    parse.add_argument("--keep-all", action="store_true", help="never set a comment aside")
    parse.add_argument(
        "--parents",
        choices=["auto", "infer", "topic"],
        default="auto",
        help="follow reply links (auto), ignore them (infer), or attach all to the topic",
    )
    parse.add_argument("--no-summaries", action="store_true")
    parse.set_defaults(run=_parse)

    commands.add_parser(
        "convert", parents=[in_out], help="read and write, with no model"
    ).set_defaults(run=_convert)

    score = commands.add_parser("score", help="score graphs against gold ones")
    score.add_argument("gold", type=Path, metavar="GOLD")
    score.add_argument("predicted", type=Path, metavar="PREDICTED")
    score.add_argument("--json", action="store_true")
    score.set_defaults(run=_score)

    models = commands.add_parser("models", help="manage the model files").add_subparsers(
        required=True, metavar="ACTION"
    )
    models.add_parser(
        "path", parents=[model], help="print the GGUF file's path, fetching it if need be"
    ).set_defaults(run=_model_path)
    models.add_parser("remove", help="delete the default model's files").set_defaults(
        run=lambda _: catalog.remove_default_models()
    )
    return parser


def _parse(args: argparse.Namespace) -> None:
    options = Options(args.model, args.parents, args.keep_all, not args.no_summaries, args.offline)
    discussions = _read_input(args)
    notes = formats.account(discussions)
    if args.parents == "auto" and any(d.thread.independent for d in discussions):
        notes.append(
            "With no reply column, the comments are taken as independent responses; "
            "for a conversation, add --parents infer."
        )
    if any(d.thread.topic == args.input.stem for d in discussions):
        notes.append("The file states no topic, so its name stands in; give a claim with --topic.")
    parsed = running.parse(discussions, options, _Reporter(notes))
    files.write(parsed, args.output, args.to, clean=args.clean)


def _convert(args: argparse.Namespace) -> None:
    discussions = _read_input(args)
    files.write(discussions, args.output, args.to, clean=args.clean)
    _say("\n".join(formats.account(discussions)))


def _read_input(args: argparse.Namespace) -> list[Discussion]:
    files.writer_for(args.output, args.to)
    discussions = [
        d for d in files.read(args.input, args.encoding) if args.thread in (None, d.thread.id)
    ]
    with naming(args.input):
        if args.output.exists() and args.output.samefile(args.input):
            raise MootmapError("the output would replace the input; give it another name")
        if not discussions:
            raise MootmapError(
                f"it has no thread {args.thread!r}" if args.thread else "it has no threads"
            )
        if args.topic and len(discussions) > 1:
            raise MootmapError(
                f"it has {len(discussions)} threads; choose one for --topic with --thread"
            )
    if args.topic:
        discussions = [discussions[0].under(args.topic)]
    return discussions


def _score(args: argparse.Namespace) -> None:
    gold, predicted = files.read(args.gold), files.read(args.predicted)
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


def _model_path(args: argparse.Namespace) -> None:
    print(running.model_path(Options(args.model, offline=args.offline), _Reporter()))


class _Reporter:
    """Prints each tenth of a task. Notes wait for the first, so an early failure is one line."""

    def __init__(self, notes: Sequence[str] = ()) -> None:
        self._notes = list(notes)
        self._last: tuple[str, int] | None = None

    def __call__(self, event: Progress | Notice) -> None:
        if isinstance(event, Notice):
            self._notes.append(event.text)
        elif (step := (event.task, 10 * event.done // (event.total or 1))) != self._last:
            _say("\n".join([*self._notes, f"{event.task}: {event.done / (event.total or 1):.0%}"]))
            self._notes, self._last = [], step


def _say(text: str) -> None:
    print(text, file=sys.stderr)
