"""Tunes the end-to-end model over a recipe's grid, and scores it."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import torch
from peft import LoraConfig

from mootmap.core import metrics
from mootmap.core.engines.writers import LlamaWriter, TooLong, Writer
from mootmap.core.errors import ModelError, MootmapError
from mootmap.core.learning.examples import Example
from mootmap.core.learning.recipes import Recipe
from mootmap.core.learning.runs import Estimate, Point
from mootmap.core.metrics import Scores
from mootmap.core.models import versions
from mootmap.core.models.catalog import Models
from mootmap.core.models.gguf_files import PROJECTIONS, base_id
from mootmap.core.models.versions import END_TO_END, Version
from mootmap.core.progress import Notice, Progress
from mootmap.core.text import counted
from mootmap.training import lora
from mootmap.training.generation import TransformersWriter
from mootmap.training.language import Encoded, LanguageModel, fetch, predict_answers

Event = Estimate | Point | Progress | Notice
LONG_BATCH = 1000
"""In tokens. Past it, activations are recomputed: kept, two threads' can fill 24 GB."""


def tune(
    recipe: Recipe,
    taught: Sequence[Example],
    validation: Sequence[Example],
    work: Path,
    offline: bool,
) -> Generator[Event, None, Version]:
    """Leaves the best adapter of the grid in `work`, as a version that is not yet stored."""
    language = LanguageModel.load(fetch(recipe.base, offline), recipe.four_bit)
    language.add_adapter(
        LoraConfig(
            r=recipe.rank,
            lora_alpha=recipe.alpha,
            lora_dropout=recipe.dropout,
            target_modules=list(PROJECTIONS),
            task_type="CAUSAL_LM",
        )
    )
    limit = min(recipe.length, language.model.config.max_position_embeddings)
    fitting, checking = (_encode(language, part, limit) for part in (taught, validation))
    if too_long := len(taught) + len(validation) - len(fitting) - len(checking):
        yield Notice(
            f"Left out {counted(too_long, 'thread')} of over {limit:,} tokens; none is cut."
        )
    if not fitting:
        raise MootmapError(
            "There is nothing to learn from: no reviewed tree fits the model’s length."
        )
    steps = lora.batches(fitting, recipe.batch, lambda example: len(example[0]))
    if is_long := recipe.batch * max(len(tokens) for tokens, _ in fitting) > LONG_BATCH:
        language.model.activation_checkpointing_enable()
    untrained = {
        k: w.detach().clone() for k, w in language.model.named_parameters() if w.requires_grad
    }
    grid = list(product(recipe.rates, recipe.decays))[: None if checking else 1]
    folder, best, chosen = work / "version", float("inf"), {}
    for number, (rate, decay) in enumerate(grid):
        language.model.load_state_dict(untrained, strict=False)
        training = lora.Training(
            language.model,
            predict_answers,
            steps,
            work / f"grid-{number}.pt",
            rate,
            decay,
            recipe.epochs,
            [[example] for example in checking],
            recipe.patience,
            dropout=bool(recipe.dropout) or is_long,  # Checkpointing needs the training mode.
        )
        each = recipe.epochs * training.per_epoch
        if not number:
            yield Estimate(len(grid) * each, len(grid) * training.seconds(), lora.device_name())
        for point in training:
            yield Point(point.curve, number * each + point.step, point.value)
        if (loss := min(training.losses, default=0)) < best:
            best, chosen = (
                loss,
                {"rate": rate, "decay": decay, "validation_losses": training.losses},
            )
            if lora.accelerator().is_main_process:
                folder.mkdir(exist_ok=True)
                language.save_adapter(folder, recipe.base)
    if not lora.accelerator().is_main_process:
        return Version("candidate", folder)
    record = {
        "engine": END_TO_END,
        "base": recipe.base,
        "base_id": base_id(language.folder),
        "chosen": chosen,
    }
    return versions.describe(folder, record)


def _encode(language: LanguageModel, examples: Sequence[Example], limit: int) -> list[Encoded]:
    encoded = (
        language.encode(
            language.prompt(e.request.instruction, language.tokenize(e.request.prompt)), e.pieces
        )
        for e in examples
    )
    return [example for example in encoded if len(example[0]) <= limit]


def score(
    base: str, version: Version | None, examples: Sequence[Example], offline: bool
) -> Scores | None:
    """Of the model's own answers, with no quotations put in. None where none could be scored."""
    writer, scores = _writer(base, version, offline), []
    for example in examples:
        with suppress(TooLong):
            answer = next(writer([example.request]))
            scores.append(metrics.compare(example.gold, example.read(answer)))
    return metrics.mean(scores) if scores else None


def _writer(base: str, version: Version | None, offline: bool) -> Writer:
    """llama.cpp on a processor, where it is much the faster, if it can take the base."""
    if not torch.cuda.is_available():
        with suppress(ModelError):
            list((models := Models.chosen(base)).prepare(offline))
            return LlamaWriter(models, version)
    return TransformersWriter(base, version, offline)
