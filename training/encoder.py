"""Tunes the pair encoder, an NLI model, to tell agreement from disagreement.

It never sees SENSEI, so every SENSEI fold can score it.
"""

import random
from collections import defaultdict
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoModelForSequenceClassification

from mootmap.core.engines.pairs import LABELS, PairTokenizer
from mootmap.core.graph import Relation
from mootmap.training import corpora, lora
from mootmap.training.corpora import Pair

RANK = 16
TUNED_LAYERS = range(4, 12)


def training_pairs(data: Path) -> list[Pair]:
    sample = random.Random(0).sample
    forum = corpora.iac_pairs(data)
    essays = [pair for d in corpora.debatabase(data, "train") for pair in corpora.gold_pairs(d)]
    return [
        *corpora.debagreement(data, "train"),
        *sample(corpora.ibm_stances(data, "train"), 3500),
        *sample([p for p in forum if p.relation is Relation.SUPPORTS], 900),
        *sample([p for p in forum if p.relation is Relation.ATTACKS], 1200),
        *sample(essays, 1000),
        *sample(_newspaper_pairs(data), 1300),
    ]


def _newspaper_pairs(data: Path) -> list[Pair]:
    """Each arct comment against one side of its debate."""
    choose = random.Random(0).choice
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


def lora_config() -> LoraConfig:
    return LoraConfig(
        r=RANK,
        lora_alpha=RANK,  # A scale of 1, so the update is the plain product of the two factors.
        target_modules=["query_proj", "key_proj", "value_proj", "dense"],
        layers_to_transform=list(TUNED_LAYERS),
        modules_to_save=["classifier"],
    )


def train(data: Path, base: Path, checkpoint: Path, out: Path) -> None:
    torch.manual_seed(0)
    model = get_peft_model(AutoModelForSequenceClassification.from_pretrained(base), lora_config())
    tokenize = PairTokenizer(base)
    examples = [
        (tokenize(p.comment, p.target), LABELS.index(p.relation)) for p in training_pairs(data)
    ]

    def loss_of(batch: list[tuple[list[int], int]]) -> torch.Tensor:
        logits = model(**lora.inputs([ids for ids, _ in batch])).logits
        return torch.nn.functional.cross_entropy(
            logits, torch.tensor([label for _, label in batch])
        )

    lora.train(model, lora.batches(examples, 16, lambda e: len(e[0])), loss_of, 6e-4, checkpoint)
    tuned = get_peft_model_state_dict(model)
    save_file({name.removeprefix("base_model.model."): w.half() for name, w in tuned.items()}, out)
