"""Tunes the staged engine's two adapters further, on lessons, and refits its heads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mootmap.core.engines import relations
from mootmap.core.engines.pairs import LABELS
from mootmap.core.learning.lessons import Lesson, reviewed_summaries
from mootmap.core.learning.quick import inherit
from mootmap.core.learning.recipes import Recipe
from mootmap.core.learning.refit import Judged, Linker, judged
from mootmap.core.learning.runs import Estimate, Point
from mootmap.core.models.catalog import DEFAULT_WRITER, ENCODER_BASE
from mootmap.core.models.versions import ENCODER, SUMMARIES, Version
from mootmap.training import encoder, lora, summaries
from mootmap.training.corpora import Pair
from mootmap.training.language import predict_answers

LEAST_SUMMARIES = 16
VERDICT_SECONDS = 0.06


def tune(
    recipe: Recipe,
    start: Version,
    linker: Linker,
    taught: Sequence[Lesson],
    validation: Sequence[Lesson],
    work: Path,
    with_summaries: bool = True,
) -> Iterator[Estimate | Point]:
    """Leaves the files of a version in work/version. An adapter that got worse stays as it was."""
    linker = linker.refitted([*taught, *validation])  # Before the encoder has seen their pairs.
    options: dict[str, Any] = {
        "rate": recipe.rates[0],
        "decay": recipe.decays[0],
        "epochs": recipe.epochs,
        "patience": recipe.patience,
    }
    pairs, checks = (
        [_pair(j, linker) for j in judged(part, linker.judge)] for part in (taught, validation)
    )
    trainings: dict[str, lora.Training[Any]] = {}
    if pairs:
        model = encoder.tunable(ENCODER_BASE.folder, start.file(ENCODER))
        steps, checking = (encoder.encode(ENCODER_BASE.folder, part) for part in (pairs, checks))
        trainings[ENCODER] = lora.Training(
            model, encoder.predict_pairs, steps, work / "encoder.pt", validation=checking, **options
        )
    lines, line_checks = _condensations(taught), _condensations(validation)
    if with_summaries and len(lines) >= LEAST_SUMMARIES and line_checks:
        writer = summaries.tunable(DEFAULT_WRITER.folder, start.file(SUMMARIES))
        batches, tests = (summaries.encode(writer, part) for part in (lines, line_checks))
        trainings[SUMMARIES] = lora.Training(
            writer.model,
            predict_answers,
            batches,
            work / "summaries.pt",
            validation=tests,
            **options,
        )
    seconds = sum(t.seconds() for t in trainings.values()) + VERDICT_SECONDS * len(pairs) / 2
    yield Estimate(
        sum(t.epochs * t.per_epoch for t in trainings.values()), seconds, lora.device_name()
    )
    folder, done = work / "version", 0
    folder.mkdir(exist_ok=True)
    inherit(start, folder)
    for name, training in trainings.items():
        checked = training.validate() if training.validation else {}
        before = checked.get("validation loss", float("inf"))
        yield from (Point(curve, done, value) for curve, value in checked.items())
        yield from (replace(point, step=done + point.step) for point in training)
        done += training.epochs * training.per_epoch
        if lora.accelerator().is_main_process and min(training.losses, default=0) < before:
            if name == ENCODER:
                encoder.save(model, folder / name)
            else:
                summaries.save(writer, folder / name)
    linker.save(folder)


def _pair(example: Judged, linker: Linker) -> Pair:
    """With what the head makes of the pair when the encoder has no opinion."""
    asked = example.question
    lean = linker.head(relations.features(asked, np.ones(len(LABELS))))[:, 0]
    return Pair(asked.comment, asked.target, example.truth, (*map(float, lean), 0.0))


def _condensations(lessons: Sequence[Lesson]) -> list[tuple[str, str]]:
    return summaries.condensations(
        [
            (lesson.thread.by_id[node.id].text, lesson.thread.topic, node.summary or "")
            for lesson in lessons
            for node in reviewed_summaries(lesson)
        ]
    )
