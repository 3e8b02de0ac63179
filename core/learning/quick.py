"""Quick learning: the heads are refitted in seconds, with no torch."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from mootmap.core.errors import MootmapError
from mootmap.core.learning import splits
from mootmap.core.learning.lessons import NOTHING, Lesson, reviewed_links
from mootmap.core.learning.outcome import Outcome, conclude, rival_for
from mootmap.core.learning.refit import Linker, Tally
from mootmap.core.models import catalog, versions
from mootmap.core.models.versions import ENCODER, SHIPPED, STAGED, SUMMARIES, Comparison, Version
from mootmap.core.progress import Notice, Progress

FOLDS = 3


def starting_point() -> Version:
    """The default, less its quick learning, which would otherwise count the same lessons twice."""
    version = versions.default() or SHIPPED
    if version.record.get("method") != "quick":
        return version
    return next((v for v in versions.every() if v.id == version.record.get("start")), SHIPPED)


def learn(
    lessons: Sequence[Lesson], offline: bool = False
) -> Iterator[Progress | Notice | Outcome]:
    """Scored by cross-validation, then fitted on every lesson."""
    if not any(map(reviewed_links, lessons)):
        raise MootmapError(NOTHING)
    yield from catalog.Models.chosen().prepare(offline)
    start = starting_point()
    linker, parts = Linker.of(start), splits.folds(lessons, FOLDS)
    fresh = (
        [lesson for lesson in lessons if not start.has_seen(lesson.thread)]
        if len(parts) > 1
        else []
    )
    rival, scored = rival_for(STAGED, fresh)
    ours = Tally()
    for done, part in enumerate(parts if scored else ()):
        yield Progress("Learning", done, len(parts) + 1)
        rest = [lesson for other in parts if other is not part for lesson in other]
        ours += linker.refitted(rest).tally([d for d in part if any(d is s for s in scored)])
    comparison = Comparison()
    if rival and scored:
        theirs = Linker.of(rival).tally(scored)
        comparison = Comparison(
            len(scored), rival.id, theirs.scores(), ours.scores(), ours.beats(theirs)
        )
    with tempfile.TemporaryDirectory() as scratch:
        inherit(start, Path(scratch))
        linker.refitted(lessons).save(Path(scratch))
        record = {"engine": STAGED, "method": "quick", "settings": {"folds": len(parts)}}
        yield conclude(Path(scratch), record, lessons, start, comparison)


def inherit(start: Version, folder: Path) -> None:
    for name in (ENCODER, SUMMARIES) if start is not SHIPPED else ():
        if (start.folder / name).exists():
            shutil.copyfile(start.folder / name, folder / name)
