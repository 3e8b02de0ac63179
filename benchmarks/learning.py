"""Feeds corrected SENSEI threads to a model that never saw that corpus, and scores unseen ones.

It starts from the shipped encoder, with heads fitted on the other corpora. Each fold
in turn is scored, and the lessons are drawn from the other four. Needs the `train` extra.
"""

import random
import tempfile
import time
from pathlib import Path

from folds import default_judge
from reporting import Row, finish, parser

from mootmap.core.learning import splits
from mootmap.core.learning.recipes import Recipe
from mootmap.core.learning.refit import Linker, Tally
from mootmap.core.models.versions import SHIPPED, Version
from mootmap.training import corpora, staged
from mootmap.training.parents import RankerTrainer
from mootmap.training.relations import RelationTrainer

SIZES = (0, 2, 5, 10, 20, 40)


def plot(curve: dict[int, Tally], path: Path) -> None:
    from PySide6.QtWidgets import QApplication

    from mootmap.app.pages.charts import Lines
    from mootmap.app.theme import LIGHT

    QApplication(["learning", "-platform", "offscreen"])
    chart = Lines("Learning curve")
    errors = {
        "parent errors": {n: t.parent_errors / t.parents for n, t in curve.items()},
        "relation errors": {n: t.relation_errors / t.relations for n, t in curve.items()},
    }
    chart.show_lines(errors, max(curve), LIGHT)
    chart.setLabel("bottom", "corrected threads")
    chart.setYRange(0, 0.7)
    chart.resize(560, 320)
    chart.show()
    QApplication.processEvents()
    chart.grab().save(str(path))


def main() -> None:
    options = parser(__doc__)
    options.add_argument(
        "--plot", type=Path, default=Path("learning.png"), help="where to draw the curve"
    )
    options.add_argument("--quick", action="store_true", help="skip the full retraining")
    args = options.parse_args()
    judge, folds = default_judge(), corpora.sensei_folds(args.data)
    ranker = RankerTrainer(args.data).train(corpora.iac_threads(args.data)[:150])
    start = Linker(ranker, RelationTrainer(args.data, judge).train([]), judge)
    curve, full, seconds = dict.fromkeys(SIZES, Tally()), Tally(), 0.0
    for fold in folds:
        rest = [d for other in folds if other is not fold for d in other]
        random.Random(0).shuffle(rest)
        for size in SIZES:
            started = time.perf_counter()
            learned = start.refitted(rest[:size])
            seconds = time.perf_counter() - started if size == 20 else seconds
            curve[size] += learned.tally(fold)
        if not args.quick:
            with tempfile.TemporaryDirectory() as work:
                list(
                    staged.tune(
                        Recipe(),
                        SHIPPED,
                        start,
                        *splits.hold_out(rest[:20]),
                        Path(work),
                        with_summaries=False,
                    )
                )
                full += Linker.of(Version("candidate", Path(work, "version"))).tally(fold)
    for size, tally in curve.items():
        print(
            f"{size:>3} threads: {tally.parent_errors} parent errors and "
            f"{tally.relation_errors} relation errors in {tally.parents}"
        )
    plot(curve, args.plot)
    before, after = curve[0], curve[20]
    rows = [
        Row(
            "Parent errors removed by 20 threads",
            1 - after.parent_errors / before.parent_errors,
            0.2,
            detail=f"refitted in {seconds:.1f} s",
        ),
        Row("Relation errors removed, quick", 1 - after.relation_errors / before.relation_errors),
    ]
    if not args.quick:
        removed = 1 - full.relation_errors / before.relation_errors
        rows.append(
            Row(
                "Relation errors removed, full",
                removed,
                0.001,
                detail=f"{full.relation_errors} left",
            )
        )
    finish(rows)


if __name__ == "__main__":
    main()
