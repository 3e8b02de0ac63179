"""Retrains the weights in resources/weights. Run it again to resume."""

import argparse
import os
import sys
from pathlib import Path

os.environ["USE_HUB_KERNELS"] = "NO"  # transformers would otherwise fetch code from the hub.

from mootmap.core.engines import provenance
from mootmap.core.models import catalog
from mootmap.resources import WEIGHTS
from mootmap.training import corpora, encoder, fitting, summaries
from mootmap.training.parents import RankerTrainer
from mootmap.training.relations import RelationTrainer
from mootmap.training.verdicts import RememberingJudge

STAGES = ("encoder", "summaries", "heads")


def train_heads(data: Path, work: Path) -> None:
    list(catalog.Models.chosen().prepare())
    # Fold 0 holds the corpus's validation file, which is kept unseen so that it can be scored.
    sensei = [discussion for fold in corpora.sensei_folds(data)[1:] for discussion in fold]
    ranker = RankerTrainer(data).train(sensei)
    heads = {
        "parents-conversation": ranker.conversation,
        "parents-essays": ranker.essays,
        "parents-style": ranker.style,
        "relations": RelationTrainer(data, RememberingJudge(work)).train(sensei),
        "sentences": summaries.train_sentence_head(data),
    }
    for name, head in heads.items():
        fitting.save(head, WEIGHTS / f"{name}.safetensors")
    seen = {provenance.fingerprint(d.thread) for d in (*sensei, *corpora.debatabase(data, "train"))}
    provenance.TRAINED_ON.write_text("".join(f"{fingerprint}\n" for fingerprint in sorted(seen)))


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
        encoder.train(args.data, pair_model.folder, args.work, catalog.ENCODER_ADAPTER)
    if "summaries" in args.only:
        summaries.train_adapter(
            args.data, writer.folder, args.work / "summaries.pt", catalog.SUMMARY_ADAPTER
        )
    if "heads" in args.only:
        train_heads(args.data, args.work)
    print(f"The weights are in {WEIGHTS}", file=sys.stderr)


if __name__ == "__main__":
    main()
