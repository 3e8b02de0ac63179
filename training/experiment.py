"""The first paper's experiment: every mix of training sets against every test set."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from hashlib import sha256
from itertools import combinations
from pathlib import Path

from mootmap.core.learning.corpus import Corpus
from mootmap.core.learning.examples import examples
from mootmap.core.learning.recipes import Recipe
from mootmap.core.metrics import can_score
from mootmap.core.progress import Notice, Progress
from mootmap.training import end_to_end, lora

TABLES = {
    "rouge2": ("ROUGE-2", 1, 3),
    "stance_f1": ("Node Stance F1", 100, 2),
    "position_f1": ("Node Position F1", 100, 2),
}
"""Each with the scale and the digits that the paper prints."""


def experiment(
    recipe: Recipe, corpora: Mapping[str, Corpus], work: Path, offline: bool
) -> Iterator[end_to_end.Event | str]:
    """Each cell searches the grid on its test set's validation split. Run again, it resumes."""
    mixes = [mix for size in range(len(corpora)) for mix in combinations(corpora, size + 1)]
    results = {}
    for done, (test, mix) in enumerate((test, mix) for test in corpora for mix in mixes):
        yield Progress("Cells", done, len(corpora) * len(mixes))
        yield Notice(f"Training on {'+'.join(mix)}, for {test}.")
        target = corpora[test]
        taught = examples(item for name in mix for item in corpora[name].training_for(target))
        validation, scored = (
            examples(target.val),
            [e for e in examples(target.test) if can_score(e.gold)],
        )
        identity = repr(
            (
                recipe,
                [
                    [e.request.prompt + e.completion for e in part]
                    for part in (taught, validation, scored)
                ],
            )
        )
        folder = work / sha256(identity.encode()).hexdigest()[:12]
        folder.mkdir(parents=True, exist_ok=True)
        if not (result := folder / "scores.json").exists():
            version = yield from end_to_end.tune(recipe, taught, validation, folder, offline)
            if lora.accelerator().is_main_process:
                scores = end_to_end.score(recipe.base, version, scored, offline)
                result.write_text(json.dumps(scores and asdict(scores)))
                for checkpoint in folder.glob("*.pt"):
                    checkpoint.unlink()
            lora.accelerator().wait_for_everyone()
        results[test, mix] = json.loads(result.read_text())
    for key, (title, scale, digits) in TABLES.items() if lora.accelerator().is_main_process else ():
        lines = [
            title,
            "| Test set | " + " | ".join(map("+".join, mixes)) + " |",
            "|---" * (len(mixes) + 1) + "|",
        ]
        for test in corpora:
            cells = (
                f"{scale * s[key]:.{digits}f}" if (s := results[test, mix]) else "–"
                for mix in mixes
            )
            lines.append(f"| {test} | {' | '.join(cells)} |")
        yield "\n".join(lines) + "\n"
