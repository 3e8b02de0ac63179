"""The encoder's verdicts, kept on disk by hash, since learning asks for the same pairs often."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from mootmap.core.engines.heads import Floats
from mootmap.core.engines.judges import EncoderJudge
from mootmap.core.files import home
from mootmap.core.models import catalog
from mootmap.core.thread import content_id


class RememberingJudge:
    def __init__(self, adapter: Path = catalog.ENCODER_ADAPTER) -> None:
        self._adapter = adapter
        self._path = home("verdicts") / f"{catalog.encoder_path(adapter).stem}.jsonl"
        self._known: dict[str, list[float]] = {}
        for line in self._path.read_text().split("\n") if self._path.exists() else ():
            with suppress(ValueError):  # A line that a crash cut short.
                self._known.update([json.loads(line)])

    @cached_property
    def _judge(self) -> EncoderJudge:
        return EncoderJudge(catalog.built_encoder(self._adapter))

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Floats]:
        for pair in pairs:
            if (key := "".join(map(content_id, pair))) not in self._known:
                self._known[key] = next(self._judge([pair])).tolist()
                with suppress(OSError), self._path.open("a") as file:
                    file.write("\n" + json.dumps([key, self._known[key]]))
            yield np.array(self._known[key], np.float32)
