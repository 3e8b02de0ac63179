"""Tunes the pair encoder, an NLI model, to tell agreement from disagreement.

It never sees SENSEI, so every SENSEI fold can score it.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoModelForSequenceClassification

from mootmap.core.engines.pairs import LABELS, PairTokenizer
from mootmap.core.graph import Relation
from mootmap.training import corpora, lora, summaries
from mootmap.training.corpora import Pair

RANK = 16
TUNED_LAYERS = range(4, 12)
RATES = (6e-4, 4e-4)
"""The learning rate of each pass."""
_VERB = re.compile(r"\b(is|are|was|were|should|would|will|could|do|does|did)(n['’]t| not)?\b")


def training_pairs(data: Path, seed: int) -> list[Pair]:
    """Each pass takes all of debagreement, and a fresh sample of the rest."""
    sample = random.Random(seed).sample
    forum = corpora.iac_pairs(data)
    essays = [pair for d in corpora.debatabase(data, "train") for pair in corpora.gold_pairs(d)]
    return [
        *corpora.debagreement(data, "train"),
        *sample(corpora.ibm_stances(data, "train"), 1500 if seed else 3500),
        *sample([p for p in forum if p.relation is Relation.SUPPORTS], 900),
        *sample([p for p in forum if p.relation is Relation.ATTACKS], 1200),
        *sample(essays, 1000),
        *sample(_newspaper_pairs(data, seed), 1300),
        *(_summary_pairs(data) if seed else ()),
    ]


def _newspaper_pairs(data: Path, seed: int) -> list[Pair]:
    """Each arct comment against one side of its debate."""
    choose = random.Random(seed).choice
    debates = defaultdict(list)
    for row in corpora.arct(data, "train"):
        debates[row["debate"]].append(row)
    pairs = []
    for rows in debates.values():
        for row in rows:
            other = choose(rows)
            relation = Relation.SUPPORTS if other["stance"] == row["stance"] else Relation.ATTACKS
            pairs.append(Pair(row["comment"], other["stance"], relation))
    return pairs


def _summary_pairs(data: Path) -> list[Pair]:
    """For checking summaries: a passage supports its own, and attacks that one reversed."""
    pairs = []
    for place, (passage, line) in enumerate(summaries.condensations(summaries.newspaper(data))):
        opposite = _VERB.sub(lambda verb: verb[1] if verb[2] else f"{verb[1]} not", line, 1)
        if place % 2 and opposite != line:
            pairs.append(Pair(passage, opposite, Relation.ATTACKS))
        else:
            pairs.append(Pair(passage, line, Relation.SUPPORTS))
    return pairs


def tunable(base: Path) -> torch.nn.Module:
    torch.manual_seed(0)
    config = LoraConfig(
        r=RANK,
        lora_alpha=RANK,  # A scale of 1, so the update is the plain product of the two factors.
        target_modules=["query_proj", "key_proj", "value_proj", "dense"],
        layers_to_transform=list(TUNED_LAYERS),
        modules_to_save=["classifier"],
    )
    return get_peft_model(AutoModelForSequenceClassification.from_pretrained(base), config)


def tune(
    model: torch.nn.Module, base: Path, pairs: Sequence[Pair], rate: float, checkpoint: Path
) -> None:
    tokenize = PairTokenizer(base)
    examples = [(tokenize(p.comment, p.target), LABELS.index(p.relation)) for p in pairs]

    def loss_of(batch: list[tuple[list[int], int]]) -> torch.Tensor:
        logits = model(**lora.inputs([ids for ids, _ in batch])).logits
        return torch.nn.functional.cross_entropy(
            logits, torch.tensor([label for _, label in batch])
        )

    lora.train(model, lora.batches(examples, 16, lambda e: len(e[0])), loss_of, rate, checkpoint)


def save(model: torch.nn.Module, out: Path) -> None:
    tuned = get_peft_model_state_dict(model)
    save_file({name.removeprefix("base_model.model."): w.half() for name, w in tuned.items()}, out)


def train(data: Path, base: Path, work: Path, out: Path) -> None:
    model = tunable(base)
    for seed, rate in enumerate(RATES):
        tune(model, base, training_pairs(data, seed), rate, work / f"encoder-{seed}.pt")
    save(model, out)
