"""Retrains the weights in resources/weights. Run it again to resume."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from mootmap.core.engines.verdicts import RememberingJudge
from mootmap.core.learning.runs import Point
from mootmap.core.models import catalog, versions
from mootmap.resources import WEIGHTS
from mootmap.training import corpora, encoder, quality, summaries
from mootmap.training.parents import RankerTrainer
from mootmap.training.relations import RelationTrainer

STAGES = ("encoder", "summaries", "heads", "quality")


def train_heads(data: Path) -> None:
    list(catalog.Models.chosen().prepare())
    # Fold 0 holds the corpus's validation file, which is kept unseen so that it can be scored.
    sensei = [discussion for fold in corpora.sensei_folds(data)[1:] for discussion in fold]
    RankerTrainer(data).train(sensei).save(WEIGHTS)
    RelationTrainer(data, RememberingJudge()).train(sensei).save(WEIGHTS / "relations.safetensors")
    summaries.train_sentence_head(data).save(WEIGHTS / "sentences.safetensors")
    versions.write_seen(WEIGHTS, (d.thread for d in (*sensei, *corpora.debatabase(data, "train"))))


def follow(points: Iterable[Point]) -> None:
    for point in points:
        if point.step % 20 == 0:
            print(f"step {point.step}: {point.curve} {point.value:.3f}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser("python -m mootmap.training", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the corpus folder")
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints")
    parser.add_argument("--only", choices=STAGES, nargs="+", default=STAGES)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    writer, pair_model = catalog.DEFAULT_WRITER, catalog.ENCODER_BASE
    list(writer.download())
    list(pair_model.download())
    if "encoder" in args.only:
        follow(encoder.train(args.data, pair_model.folder, args.work, catalog.ENCODER_ADAPTER))
    if "summaries" in args.only:
        follow(
            summaries.train_adapter(
                args.data, writer.folder, args.work / "summaries.pt", WEIGHTS / versions.SUMMARIES
            )
        )
    if "heads" in args.only:
        train_heads(args.data)
    if "quality" in args.only:
        list(catalog.SCORER_BASE.download())
        follow(
            quality.train(args.data, catalog.SCORER_BASE.folder, args.work, catalog.SCORER_ADAPTER)
        )
    print(f"The weights are in {WEIGHTS}", file=sys.stderr)


if __name__ == "__main__":
    main()
