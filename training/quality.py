"""Tunes the quality scorer on ibm-argq-30k's training topics."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from tokenizers import Encoding, Tokenizer
from transformers import AutoModelForSequenceClassification

from mootmap.core.learning.runs import Point
from mootmap.core.quality.retraining import Rated
from mootmap.training import corpora, encoder, lora

Scored = tuple[Encoding, float]
RANK, RATE, EPOCHS, BATCH = 16, 8e-4, 2, 32
SPAN = 80
"""No training pair has more tokens."""


def encode(tokenizer: Tokenizer, rated: Sequence[Rated]) -> list[Scored]:
    return [(tokenizer.encode(r.text, r.topic), r.score) for r in rated]


def batches(examples: Sequence[Scored]) -> list[list[Scored]]:
    return lora.batches(examples, BATCH, lambda example: len(example[0]))


def predict_scores(model: torch.nn.Module, batch: list[Scored]) -> lora.Prediction:
    inputs = lora.inputs([tokens.ids for tokens, _ in batch], model)
    segments = lora.padded([tokens.type_ids for tokens, _ in batch])
    logits = model(**inputs, token_type_ids=segments.to(inputs["input_ids"].device)).logits
    return logits[:, 0].float().cpu().sigmoid(), torch.tensor([score for _, score in batch])


def squared_error(prediction: lora.Prediction) -> torch.Tensor:
    return torch.nn.functional.mse_loss(*prediction)


def tunable(base: Path) -> torch.nn.Module:
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(
        base, num_labels=1, ignore_mismatched_sizes=True
    )
    # Each step projects every relative position, so leave out those that no pair reaches.
    layers, middle = model.deberta.encoder, model.config.position_buckets
    near = layers.rel_embeddings.weight[middle - SPAN : middle + SPAN]
    layers.rel_embeddings = torch.nn.Embedding.from_pretrained(near)  # type: ignore[no-untyped-call]
    for layer in layers.layer:
        layer.attention.self.pos_ebd_size = SPAN
    config = LoraConfig(
        r=RANK,
        lora_alpha=RANK,
        target_modules=["query_proj", "key_proj", "value_proj", "dense"],
        modules_to_save=["classifier"],
    )
    return get_peft_model(model, config)


def train(data: Path, base: Path, work: Path, out: Path) -> Iterator[Point]:
    model, tokenizer = tunable(base), Tokenizer.from_file(str(base / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(SPAN)
    steps = batches(encode(tokenizer, corpora.ibm_qualities(data, "train")))
    yield from lora.Training(
        model, predict_scores, steps, work / "quality.pt", RATE, epochs=EPOCHS, loss=squared_error
    )
    encoder.save(model, out)
