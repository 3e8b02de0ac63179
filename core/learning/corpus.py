"""The first paper's corpora: their sources and terms, and their splits as a folder holds them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mootmap.core import formats
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError, naming
from mootmap.core.files import home, replacing
from mootmap.core.learning import lessons, splits
from mootmap.core.learning.essays import Essay, read_essay
from mootmap.core.learning.lessons import Lesson

HOST = "https://raw.githubusercontent.com"
SPLITS = ("train", "val", "test")


@dataclass(frozen=True)
class Source:
    name: str
    repository: str
    commit: str
    pattern: str
    terms: str

    @property
    def folder(self) -> Path:
        return home("corpora") / self.name

    @property
    def is_installed(self) -> bool:
        return (self.folder / self.pattern.format("train")).exists()

    def install(self, origin: Path | str = HOST) -> Iterator[str]:
        """From a folder, or from a host laid out as GitHub's is. Yields what was found."""
        files = {}
        for name in map(self.pattern.format, SPLITS):
            with naming(f"{origin}: {name}"):
                if (data := self._get(origin, name)) is not None:
                    threads = formats.read_text(data.decode("utf-8-sig", "replace"), name, ".csv")
                    if not any(d.graph for d in threads):
                        raise MootmapError("it holds no gold graph")
                    files[name] = data
                    yield f"{name}: {len(threads):,} threads"
                elif not files:
                    raise MootmapError("it is not there")
                else:
                    yield f"{name}: not there"
        with naming(self.folder):
            self.folder.mkdir(exist_ok=True)
            for name, data in reversed(files.items()):  # The training file marks it as whole.
                with replacing(self.folder / name) as scratch:
                    scratch.write_bytes(data)

    def _get(self, origin: Path | str, name: str) -> bytes | None:
        if isinstance(origin, Path):
            return next(
                (p.read_bytes() for p in (origin / name, origin / "data" / name) if p.exists()),
                None,
            )
        import httpx2

        try:
            url = f"{origin.rstrip('/')}/{self.repository}/{self.commit}/data/{name}"
            response = httpx2.get(url, timeout=60, follow_redirects=True)
            return None if response.status_code == 404 else response.raise_for_status().content
        except httpx2.HTTPError as error:
            raise MootmapError(f"the download failed ({type(error).__name__})") from error


SOURCES = {
    source.name: source
    for source in (
        Source(
            "sensei",
            "acidrobin/SENSEI-ASG",
            "69bf8ea1fc1cce896498f1381cce7fa8e1bb544e",
            "sensei_end_to_end_{}.csv",
            "SENSEI-ASG, by Clayton, Damonte and Gaizauskas, on the SENSEI corpus of Barker et al. "
            "(2016), is for academic purposes only.",
        ),
        Source(
            "debatabase",
            "acidrobin/ASGParsing",
            "b9daa61d6ae32e7b397cca9ecdc3bb2e811329b7",
            "end_to_end_{}_multilevel.csv",
            "Debatabase-ASG, by Clayton, Damonte and Gaizauskas (2024), is for non-commercial, "
            "academic use only.",
        ),
    )
}


@dataclass(frozen=True)
class Corpus:
    train: Sequence[Lesson | Essay]
    val: Sequence[Lesson | Essay]
    test: Sequence[Lesson | Essay]
    note: str = ""

    @classmethod
    def read(cls, name: str, limit: int | None = None) -> "Corpus":
        """`limit` keeps the first of the training split, and half as many of the others."""
        path, note = locate(name), ""
        parts: Sequence[Sequence[Lesson | Essay]]
        if essays := [read_essay(file) for file in essay_files(name)]:
            parts = [e for i, e in enumerate(essays) if i % 10 > 1], essays[1::10], essays[::10]
            note = "A tenth of the essays each, by name, are the validation and test splits."
        else:
            train, val, test = (_split(path, split) for split in SPLITS)
            if not test:
                (train, fresh), test = splits.hold_out(train), val
                val, note = (
                    fresh,
                    (
                        "With no test file, its validation file is scored, and a fifth of the "
                        "training file validates."
                    ),
                )
            parts = train, val, test
        if not all(parts):
            raise MootmapError(
                f"{path}: a training, a validation and a test split cannot be made of it"
            )
        few = limit and max(1, limit // 2)
        return cls(parts[0][:limit], parts[1][:few], parts[2][:few], note)

    def training_for(self, target: "Corpus") -> list[Lesson | Essay]:
        """Without the threads that share a comment with the target's other splits."""
        unseen = [item for item in (*target.val, *target.test) if isinstance(item, Discussion)]
        threads = [item for item in self.train if isinstance(item, Discussion)]
        return [
            *splits.apart_from(threads, unseen),
            *(e for e in self.train if isinstance(e, Essay)),
        ]


def locate(name: str) -> Path:
    """A corpus's name, or a path."""
    if (source := SOURCES.get(name)) and not source.is_installed and not Path(name).exists():
        raise MootmapError(f"{name}: not installed; run `mootmap corpus {name}`")
    path = source.folder if source and source.is_installed else Path(name)
    with naming(path):
        path.stat()
    return path


def essay_files(name: str) -> list[Path]:
    return sorted(locate(name).glob("*.ann"))


def training_lessons(name: str) -> list[Lesson]:
    """A file whole, or a folder's training split, so that its others stay unseen."""
    if essay_files(name):
        return []
    path = locate(name)
    if not (
        found := _split(path, "train")
        if path.is_dir()
        else lessons.from_file(formats.read_file(path))
    ):
        raise MootmapError(f"{path}: no gold graphs to train on were found")
    return found


def _split(folder: Path, split: str) -> list[Lesson]:
    files = [f for f in sorted(folder.glob("*")) if split in re.split(r"[\W_]", f.stem.lower())]
    best = [f for f in files if f.suffix == ".jsonl"] or [f for f in files if f.suffix == ".csv"]
    return lessons.from_file(formats.read_file(best[0])) if best else []
