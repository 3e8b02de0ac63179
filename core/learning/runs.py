"""A full retraining's folder: recipe, data and checkpoints. It can move to another host."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import home, replacing
from mootmap.core.formats import jsonl
from mootmap.core.jobs import inbox, training_module
from mootmap.core.learning import splits
from mootmap.core.learning.lessons import NOTHING, Lesson
from mootmap.core.learning.recipes import Recipe
from mootmap.core.text import counted

PLAN = "plan.json"


@dataclass(frozen=True)
class Estimate:
    steps: int
    seconds: float
    device: str

    def __str__(self) -> str:
        minutes = max(1, round(self.seconds / 60))
        return f"{self.steps:,} steps on {self.device}: about {counted(minutes, 'minute')} at most."


@dataclass(frozen=True)
class Point:
    """For a live plot."""

    curve: str
    step: int
    value: float


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def plan(
        cls,
        recipe: Recipe,
        own: Sequence[Lesson],
        corpora: Sequence[Lesson] = (),
        essays: Sequence[Path] = (),
    ) -> "Run":
        """The same data and recipe give the same folder, and so resume."""
        if not own and not corpora:
            raise MootmapError(NOTHING)
        taught, held_out = splits.hold_out(own or corpora)
        if own:
            taught = taught + splits.apart_from(corpora, own)
        parts = {"taught.jsonl": jsonl.write(taught), "held-out.jsonl": jsonl.write(held_out)}
        for place, essay in enumerate(essays):
            with naming(essay):
                parts |= {
                    f"essay-{place}{s}": essay.with_suffix(s).read_bytes() for s in (".ann", ".txt")
                }
        parts[PLAN] = json.dumps(asdict(recipe), indent=1).encode()
        folder = home("runs") / sha256(b"".join(parts.values())).hexdigest()[:12]
        with naming(folder):
            folder.mkdir(exist_ok=True)
            for name, data in parts.items():
                with replacing(folder / name) as scratch:
                    scratch.write_bytes(data)
        return cls(folder)

    @classmethod
    def unfinished(cls) -> list["Run"]:
        """Latest first."""
        plans = sorted(home("runs").glob(f"*/{PLAN}"), key=lambda plan: -plan.stat().st_mtime)
        return [cls(plan.parent) for plan in plans if any(plan.parent.glob("*.pt"))]

    @cached_property
    def recipe(self) -> Recipe:
        with naming(self.folder):
            try:
                recipe = Recipe(**json.loads((self.folder / PLAN).read_bytes()))
            except (ValueError, TypeError) as error:
                raise MootmapError(f"{PLAN} is damaged") from error
        return replace(recipe, rates=tuple(recipe.rates), decays=tuple(recipe.decays))

    def lessons(self, part: str) -> list[Lesson]:
        with naming(self.folder):
            lines = (self.folder / f"{part}.jsonl").read_bytes().splitlines()
        return [jsonl.read(json.loads(line)) for line in lines]

    def remove(self) -> None:
        if self.folder.parent == home("runs"):
            shutil.rmtree(self.folder, ignore_errors=True)


def retrain(run: Run, offline: bool = False, waits: bool = False) -> Iterator[object]:
    """It yields an Outcome last. With `waits`, a Job pauses at its Estimate for a message."""
    for event in training_module("retraining").retrain(run, offline):
        yield event
        if waits and isinstance(event, Estimate):
            inbox.get()
