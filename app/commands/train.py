"""`mootmap train`."""

import argparse
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mootmap.app import reading
from mootmap.app.commands.options import add_offline
from mootmap.app.commands.reporting import Reporter, say
from mootmap.core.errors import MootmapError
from mootmap.core.jobs import Job
from mootmap.core.learning.recipes import PRESETS, Recipe
from mootmap.core.models import versions
from mootmap.core.progress import Notice, Progress
from mootmap.core.store.project import Project

if TYPE_CHECKING:
    from mootmap.core.learning.lessons import Lesson


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, nargs="?", metavar="INPUT", help="a project or a file")
    parser.add_argument("--quick", action="store_true", help="refit the heads only, with no torch")
    parser.add_argument("--engine", choices=versions.ENGINES, help="whose models to train")
    parser.add_argument(
        "--corpus", action="append", default=[], help="mix in: sensei, debatabase, or a path"
    )
    parser.add_argument(
        "--plan", action="store_true", help="only write the run's folder, and print its path"
    )
    parser.add_argument(
        "--resume", type=Path, metavar="FOLDER", help="run a folder that --plan wrote"
    )
    add_recipe_arguments(parser)


def add_recipe_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=["paper"], help="the first paper's QLoRA recipe")
    parser.add_argument(
        "--base", help="the end-to-end model's base: a folder, or a name on Hugging Face"
    )
    parser.add_argument(
        "--four-bit", action=argparse.BooleanOptionalAction, help="QLoRA, or plain LoRA"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--rates", type=float, nargs="+", help="the grid's learning rates")
    parser.add_argument("--decays", type=float, nargs="+", help="the grid's weight decays")
    add_offline(parser)


def recipe_from(args: argparse.Namespace, preset: str) -> Recipe:
    given = {k: getattr(args, k) for k in ("base", "four_bit", "epochs", "rates", "decays")}
    recipe = replace(
        PRESETS[args.preset or preset], **{k: v for k, v in given.items() if v is not None}
    )
    if (
        recipe.epochs < 1
        or not all(0 < rate < 1 for rate in recipe.rates)
        or not all(0 <= d < 1 for d in recipe.decays)
    ):
        raise MootmapError("--epochs must be at least 1, and rates and decays between 0 and 1")
    base = str(Path(recipe.base).resolve()) if Path(recipe.base).is_dir() else recipe.base
    return replace(recipe, base=base, rates=tuple(recipe.rates), decays=tuple(recipe.decays))


def run(args: argparse.Namespace) -> None:
    from mootmap.core.learning import corpus, lessons, quick, runs
    from mootmap.core.learning.outcome import Outcome

    if args.resume:
        events = runs.retrain(runs.Run(args.resume), args.offline)
    else:
        engine = args.engine or (
            versions.END_TO_END if args.preset or args.base else versions.STAGED
        )
        if (engine == versions.STAGED and (args.preset or args.base)) or (
            args.quick and engine != versions.STAGED
        ):
            raise MootmapError(
                "--preset and --base are for the end-to-end engine, and --quick for the staged one"
            )
        if not args.input and not args.corpus:
            raise MootmapError("give a project to learn from, or a --corpus")
        own = read_lessons(args.input) if args.input else []
        mixed = [lesson for name in args.corpus for lesson in corpus.training_lessons(name)]
        if args.input and not own:
            raise MootmapError(f"{args.input}: {lessons.NOTHING}")
        if args.quick:
            events = iter(Job(quick.learn, own + mixed, args.offline))
        else:
            essays = [file for name in args.corpus for file in corpus.essay_files(name)]
            planned = runs.Run.plan(recipe_from(args, engine), own, mixed, essays)
            if args.plan:
                print(planned.folder)
                return
            events = runs.retrain(planned, args.offline)
    for event in following(events):
        if isinstance(event, Outcome):
            event.adopt()
            print(event)


def read_lessons(path: Path) -> list["Lesson"]:
    """A project's imported gold is there to be scored against, so only its reviews count."""
    from mootmap.core.learning import lessons

    if not reading.is_project(path):
        return lessons.from_file(reading.read(path))
    with Project(path, read_only=True) as project:
        return lessons.from_project(project)


def following(events: Iterable[object]) -> Iterator[object]:
    """Reports progress, from the first process only, and passes on the results."""
    from mootmap.core.learning.runs import Estimate, Point

    report, is_first = Reporter(), os.environ.get("RANK", "0") == "0"
    for event in filter(lambda _: is_first, events):
        if isinstance(event, Progress):
            report(event)
        elif isinstance(event, Notice | Estimate):
            say(event.text if isinstance(event, Notice) else str(event))
        elif not isinstance(event, Point):
            yield event
        elif event.step % 10 == 0 or event.curve != "training loss":
            say(f"Step {event.step}: {event.curve} {event.value:.3f}")
