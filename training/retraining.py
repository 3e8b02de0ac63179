"""A full retraining from start to end: tune, score on held-out threads, and store a version."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from mootmap.core.learning import splits
from mootmap.core.learning.essays import read_essay
from mootmap.core.learning.examples import examples
from mootmap.core.learning.lessons import Lesson
from mootmap.core.learning.outcome import conclude, rival_for
from mootmap.core.learning.quick import starting_point
from mootmap.core.learning.refit import Linker
from mootmap.core.learning.runs import Run
from mootmap.core.metrics import TITLES, can_score
from mootmap.core.models.catalog import Models
from mootmap.core.models.versions import STAGED, Comparison, Version
from mootmap.core.progress import Progress
from mootmap.training import end_to_end, lora, staged

DECIDING = ("position_f1", "stance_f1")


def retrain(run: Run, offline: bool) -> Iterator[object]:
    recipe, everything, held_out = run.recipe, run.lessons("taught"), run.lessons("held-out")
    # Epochs and the grid are chosen on threads of their own, so that the held-out score is fair.
    taught, validation = splits.hold_out(everything)
    start = None
    if recipe.engine == STAGED:
        yield from Models.chosen().prepare(offline)
        start = starting_point()
        yield Progress("Judging the reviewed links")
        yield from staged.tune(recipe, start, Linker.of(start), taught, validation, run.folder)
        candidate = Version("candidate", run.folder / "version")
        record = {"engine": STAGED}
        held_out = [lesson for lesson in held_out if not start.has_seen(lesson.thread)]
    else:
        essays = map(read_essay, sorted(run.folder.glob("essay-*.ann")))
        candidate = yield from end_to_end.tune(
            recipe, examples([*taught, *essays]), examples(validation), run.folder, offline
        )
    if not lora.accelerator().is_main_process:
        return
    yield Progress("Scoring on held-out threads")
    rival, scored = rival_for(recipe.engine, held_out)
    if recipe.engine == STAGED:
        comparison = _compare_staged(candidate, rival, scored)
    else:
        record, comparison = (
            candidate.record,
            _compare_end_to_end(candidate, rival, scored, offline),
        )
    about = {**record, "method": "full", "settings": asdict(recipe)}
    outcome = conclude(candidate.folder, about, everything, start, comparison)
    run.remove()
    yield outcome


def _compare_staged(
    candidate: Version, rival: Version | None, scored: Sequence[Lesson]
) -> Comparison:
    if not rival or not scored:
        return Comparison()
    ours, theirs = (Linker.of(version).tally(scored) for version in (candidate, rival))
    return Comparison(len(scored), rival.id, theirs.scores(), ours.scores(), ours.beats(theirs))


def _compare_end_to_end(
    candidate: Version, rival: Version | None, scored: Sequence[Lesson], offline: bool
) -> Comparison:
    asked = [example for example in examples(scored) if can_score(example.gold)]
    ours, theirs = (
        end_to_end.score((version or candidate).record["base"], version, asked, offline)
        if asked
        else None
        for version in (candidate, rival)
    )
    if not ours or not theirs:
        return Comparison()
    after, before = (
        {TITLES[key]: round(getattr(s, key), 3) for key in DECIDING} for s in (ours, theirs)
    )
    name = rival.id if rival else "the base with no adapter"
    return Comparison(len(asked), name, before, after, sum(after.values()) > sum(before.values()))
