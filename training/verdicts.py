"""The encoder's verdicts, kept on disk, since fitting and scoring ask for the same pairs often."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from mootmap.core.engines.heads import Floats
from mootmap.core.engines.judges import EncoderJudge
from mootmap.core.models import catalog
from mootmap.core.thread import content_id


class RememberingJudge:
    def __init__(self, folder: Path) -> None:
        encoder = catalog.encoder_path()
        self._judge, self._path = EncoderJudge(encoder), folder / f"{encoder.stem}-verdicts.jsonl"
        self._path.touch()
        self._known: dict[str, list[float]] = dict(
            map(json.loads, self._path.read_text().splitlines())
        )

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Floats]:
        for pair in pairs:
            if (key := "".join(map(content_id, pair))) not in self._known:
                self._known[key] = next(self._judge([pair])).tolist()
                with self._path.open("a") as file:
                    print(json.dumps([key, self._known[key]]), file=file)
            yield np.array(self._known[key])
