"""The training loop of every adapter. accelerate places it on GPUs, and across processes."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator
from torch.utils.data import DataLoader, TensorDataset
from transformers import get_scheduler

from mootmap.core.files import replacing
from mootmap.core.learning.runs import Point

Example = TypeVar("Example")
Batch = TypeVar("Batch")
CHECKPOINT_SECONDS, SLOW_STEP_SECONDS = 20, 10
IGNORED = -100
Prediction = tuple[torch.Tensor, torch.Tensor]
"""A row of logits for each label, and the labels, of which some may be IGNORED."""


def batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int]
) -> list[list[Example]]:
    """Shuffled batches with little padding."""
    shuffle = random.Random(0).shuffle
    pool = list(examples)
    shuffle(pool)
    window, grouped = size * 20, []
    for start in range(0, len(pool), window):
        part = sorted(pool[start : start + window], key=length)
        grouped += [part[i : i + size] for i in range(0, len(part), size)]
    shuffle(grouped)
    return grouped


def padded(sequences: Sequence[Sequence[int]], fill: int = 0) -> torch.Tensor:
    width = max(map(len, sequences))
    return torch.tensor([[*ids, *[fill] * (width - len(ids))] for ids in sequences])


def inputs(sequences: Sequence[Sequence[int]], model: torch.nn.Module) -> dict[str, torch.Tensor]:
    device = next(model.parameters()).device
    return {
        "input_ids": padded(sequences).to(device),
        "attention_mask": padded([[1] * len(s) for s in sequences]).to(device),
    }


def accelerator() -> Accelerator:
    """bfloat16 wherever it is fast. On a processor that lacks it, it is far slower than float32."""
    if torch.cuda.is_available():
        is_fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_fast = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return Accelerator(mixed_precision="bf16" if is_fast else "no")


def cross_entropy(prediction: Prediction) -> torch.Tensor:
    logits, labels = prediction
    return torch.nn.functional.cross_entropy(
        logits.float(), labels.to(logits.device), ignore_index=IGNORED
    )


def device_name() -> str:
    runner = accelerator()
    name = torch.cuda.get_device_name() if torch.cuda.is_available() else "the processor"
    return f"{name}, in {runner.num_processes} processes" if runner.num_processes > 1 else name


@dataclass
class Training(Generic[Batch]):
    """Iterating trains the unfrozen weights, from the checkpoint if there is one.

    With validation batches, it stops after `patience` epochs without gain, at the best epoch.
    """

    model: torch.nn.Module
    predict: Callable[[torch.nn.Module, Batch], Prediction]
    steps: Sequence[Batch]
    checkpoint: Path
    rate: float
    decay: float = 0.01
    epochs: int = 1
    validation: Sequence[Batch] = ()
    patience: int = 2
    dropout: bool = False
    """Few passes over much data do not overfit, and are faster without."""
    loss: Callable[[Prediction], torch.Tensor] = cross_entropy
    losses: list[float] = field(default_factory=list)
    """On the validation batches, after each epoch."""

    def __post_init__(self) -> None:
        self._runner = accelerator()
        self._weights = {name: p for name, p in self.model.named_parameters() if p.requires_grad}
        self.per_epoch: int = -(-len(self.steps) // self._runner.num_processes)

    def seconds(self) -> float:
        """For all the epochs, from timing a few steps that change nothing."""
        self.model.to(self._runner.device).train(self.dropout)
        times = []
        for batch in (self.steps[0], *self.steps[:2]):  # The first warms up.
            started = time.perf_counter()
            with self._runner.autocast():
                loss = self.loss(self.predict(self.model, batch))
            torch.autograd.backward(loss)
            loss.item()
            times.append(time.perf_counter() - started)
            if times[-1] > SLOW_STEP_SECONDS:
                break
        self.model.zero_grad()
        return fmean(times[1:] or times) * self.epochs * (self.per_epoch + len(self.validation) / 2)

    def __iter__(self) -> Iterator[Point]:
        runner, total = self._runner, self.epochs * self.per_epoch
        optimizer = torch.optim.AdamW(self._weights.values(), self.rate, weight_decay=self.decay)
        schedule = get_scheduler("linear", optimizer, total // 25, total)
        order = list(range(len(self.steps)))
        model, optimizer = runner.prepare(self.model, optimizer)
        state: dict[str, Any] = {"done": 0, "best": None}
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, "cpu", weights_only=True)
            self.model.load_state_dict(state["weights"], strict=False)
            optimizer.load_state_dict(state["optimizer"])
            schedule.load_state_dict(state["schedule"])
            self.losses = state["losses"]
        saved = time.monotonic()
        while state["done"] < total and not self._is_stale():
            epoch, start = divmod(state["done"], self.per_epoch)
            if epoch:
                order = random.Random(epoch).sample(range(len(order)), len(order))
            places = runner.prepare_data_loader(
                DataLoader(TensorDataset(torch.tensor(order))), device_placement=False
            )
            for (place,) in runner.skip_first_batches(places, start):
                model.train(self.dropout)
                loss = self.loss(self.predict(model, self.steps[int(place)]))
                runner.backward(loss)
                runner.clip_grad_norm_(self._weights.values(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                state["done"] += 1
                if (ends_epoch := state["done"] % self.per_epoch == 0) and self.validation:
                    self.losses.append((checked := self.validate())["validation loss"])
                    if self.losses[-1] == min(self.losses):
                        state["best"] = {
                            k: w.detach().cpu().clone() for k, w in self._weights.items()
                        }
                if ends_epoch or time.monotonic() > saved + CHECKPOINT_SECONDS:
                    self._save(
                        state
                        | {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
                    )
                    saved = time.monotonic()
                yield Point("training loss", state["done"], loss.item())
                if ends_epoch and self.validation:
                    yield from (Point(name, state["done"], v) for name, v in checked.items())
        runner.wait_for_everyone()
        self.model.load_state_dict(state["best"] or {}, strict=False)
        self.model.eval()

    def validate(self) -> dict[str, float]:
        """Every process scores every batch, so all stop together."""
        self.model.eval()
        losses, hits = [], []
        for batch in self.validation:
            with torch.no_grad(), self._runner.autocast():
                logits, labels = self.predict(self.model, batch)
            losses.append(self.loss((logits, labels)).item())
            hits += (logits.argmax(1).cpu() == labels)[labels != IGNORED].tolist()
        return {"validation loss": fmean(losses), "validation accuracy": fmean(hits)}

    def _is_stale(self) -> bool:
        return (
            bool(self.losses)
            and len(self.losses) - 1 - self.losses.index(min(self.losses)) >= self.patience
        )

    def _save(self, state: dict[str, Any]) -> None:
        if self._runner.is_main_process:
            with replacing(self.checkpoint) as scratch, scratch.open("wb") as file:
                torch.save(state | {"weights": self._weights, "losses": self.losses}, file)
