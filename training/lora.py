"""The training loop that both adapters share: batches of like length, with checkpoints."""

import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from transformers import get_scheduler

Example = TypeVar("Example")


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


def inputs(sequences: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
    return {
        "input_ids": padded(sequences),
        "attention_mask": padded([[1] * len(s) for s in sequences]),
    }


def _has_fast_bfloat16() -> bool:
    """Where the processor lacks it, bfloat16 is far slower than float32."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def train(
    model: torch.nn.Module,
    steps: Sequence[Example],
    loss_of: Callable[[Example], torch.Tensor],
    rate: float,
    checkpoint: Path,
) -> None:
    """Train the unfrozen weights, resuming from `checkpoint` if it exists."""
    weights = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), lr=rate, weight_decay=0.01)
    schedule = get_scheduler("linear", optimizer, len(steps) // 25, len(steps))
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        schedule.load_state_dict(saved["schedule"])
        done = saved["done"]
    model.eval()  # No dropout: one pass over the data does not overfit, and it is faster.
    started, losses = time.monotonic(), []
    for step, batch in enumerate(steps[done:], done + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_has_fast_bfloat16()):
            loss = loss_of(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 20 == 0 or step == len(steps):
            state = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
            torch.save({"weights": weights, "done": step, **state}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            minutes = (time.monotonic() - started) / 60
            print(
                f"step {step}/{len(steps)} loss {sum(losses[-20:]) / 20:.3f} {minutes:.1f} min",
                file=sys.stderr,
            )
