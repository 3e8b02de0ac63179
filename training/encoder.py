"""Tunes the pair encoder, an NLI model, to tell agreement from disagreement.

It never sees SENSEI, so every SENSEI fold can score it.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification

from mootmap.core.engines.pairs import LABELS, PairTokenizer
from mootmap.core.graph import Relation
from mootmap.core.learning.runs import Point
from mootmap.training import corpora, lora, summaries
from mootmap.training.corpora import Pair

Encoded = tuple[list[int], int, tuple[float, ...]]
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


def tunable(base: Path, adapter: Path | None = None) -> torch.nn.Module:
    torch.manual_seed(0)
    config = LoraConfig(
        r=RANK,
        lora_alpha=RANK,  # A scale of 1, so the update is the plain product of the two factors.
        target_modules=["query_proj", "key_proj", "value_proj", "dense"],
        layers_to_transform=list(TUNED_LAYERS),
        modules_to_save=["classifier"],
    )
    model = get_peft_model(AutoModelForSequenceClassification.from_pretrained(base), config)
    if adapter:
        set_peft_model_state_dict(
            model, {f"base_model.model.{k}": w.float() for k, w in load_file(adapter).items()}
        )
    return model


def encode(base: Path, pairs: Sequence[Pair]) -> list[list[Encoded]]:
    tokenize = PairTokenizer(base)
    examples = [(tokenize(p.comment, p.target), LABELS.index(p.relation), p.prior) for p in pairs]
    return lora.batches(examples, 16, lambda example: len(example[0]))


def predict_pairs(model: torch.nn.Module, batch: list[Encoded]) -> lora.Prediction:
    tokens, labels, priors = zip(*batch, strict=True)
    logits = model(**lora.inputs(tokens, model)).logits.float().cpu() + torch.tensor(priors)
    return logits, torch.tensor(labels)


def save(model: torch.nn.Module, out: Path) -> None:
    tuned = get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({k.removeprefix("base_model.model."): w.half().cpu() for k, w in tuned.items()}, out)


def train(data: Path, base: Path, work: Path, out: Path) -> Iterator[Point]:
    model = tunable(base)
    for seed, rate in enumerate(RATES):
        steps = encode(base, training_pairs(data, seed))
        yield from lora.Training(model, predict_pairs, steps, work / f"encoder-{seed}.pt", rate)
    save(model, out)
