"""Model versions: the shipped weights, and each run of learning. A version is a folder of data."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootmap.core.errors import ModelError, naming
from mootmap.core.files import home, replacing
from mootmap.core.text import counted, words
from mootmap.core.thread import Thread, content_id
from mootmap.resources import WEIGHTS

if TYPE_CHECKING:
    from mootmap.core.engines.heads import Head

STAGED, END_TO_END = ENGINES = ("staged", "end-to-end")
RECORD, TRAINED_ON, ENCODER, SUMMARIES = (
    "version.json",
    "trained-on.txt",
    "encoder.safetensors",
    "summaries.gguf",
)
PEFT_CONFIG, PEFT_WEIGHTS, TEMPLATE = (
    "adapter_config.json",
    "adapter_model.safetensors",
    "chat_template.jinja",
)
BASE_CONFIG = "config.json"
FORMAT = 1
MAX_BYTES = 4 * 10**9


@dataclass(frozen=True)
class Comparison:
    """On held-out threads, against the default, or the shipped weights if it has seen them all."""

    threads: int = 0
    rival: str = ""
    before: Mapping[str, float] = field(default_factory=dict)
    after: Mapping[str, float] = field(default_factory=dict)
    is_better: bool = False

    def __str__(self) -> str:
        if not self.threads:
            return "No thread could be held out to score it; that takes two that share no comment."
        changes = ", ".join(f"{k} {self.before[k]:.3f} → {v:.3f}" for k, v in self.after.items())
        return f"On {counted(self.threads, 'held-out thread')}, against {self.rival}: {changes}."


@dataclass(frozen=True)
class Version:
    id: str
    folder: Path

    @cached_property
    def record(self) -> dict[str, Any]:
        """Its engine, how it was made, its data, its settings and its held-out scores."""
        if self.folder == WEIGHTS:
            return {"engine": STAGED, "method": "shipped"}
        with naming(self.folder, ModelError):
            try:
                record: dict[str, Any] = json.loads((self.folder / RECORD).read_bytes())
                is_newer, is_known = record["format"] > FORMAT, record["engine"] in ENGINES
            except (ValueError, KeyError, TypeError) as error:
                raise ModelError(f"{RECORD} is damaged") from error
            if is_newer or not is_known:
                raise ModelError("made by a newer Mootmap; upgrade to use it")
        return record

    @property
    def engine(self) -> str:
        return str(self.record["engine"])

    @property
    def base(self) -> str | None:
        """What an end-to-end version's adapter is for."""
        return str(self.record["base"]) if "base" in self.record else None

    @property
    def about(self) -> str:
        record = self.record
        if self.folder == WEIGHTS:
            return "The staged engine as it came with Mootmap."
        base = f" on {self.base}" if self.base else ""
        try:
            data, held_out = record["data"], Comparison(**record["held_out"])
            size = f"{counted(data['links'], 'link')} in {counted(len(data['threads']), 'thread')}"
            return (
                f"{self.engine.capitalize()}{base}, {record['method']} learning from {size}. "
                f"{held_out}"
            )
        except (KeyError, TypeError, ValueError):
            return f"{self.engine.capitalize()}{base}, trained elsewhere."

    def file(self, name: str) -> Path:
        """What a version did not retrain is the shipped file."""
        return self.folder / name if (self.folder / name).exists() else WEIGHTS / name

    def head(self, name: str) -> "Head":
        return _head(self.file(f"{name}.safetensors"))

    def has_seen(self, thread: Thread) -> bool:
        return fingerprint(thread) in self._seen

    @cached_property
    def _seen(self) -> set[str]:
        folders = {self.folder, WEIGHTS} if self.engine == STAGED else {self.folder}
        lists = [folder / TRAINED_ON for folder in folders]
        return {line for path in lists if path.exists() for line in path.read_text().split()}

    def export(self, path: Path) -> None:
        with naming(path), replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            for name in _known_files():
                if (self.folder / name).exists():
                    archive.write(self.folder / name, name)


SHIPPED = Version("shipped", WEIGHTS)


@cache
def _head(path: Path) -> "Head":
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    from mootmap.core.engines.heads import Head

    try:
        head = Head(**load_file(path))
    except (SafetensorError, TypeError) as error:
        raise ModelError(f"{path}: damaged; choose another model version") from error
    if path.parent != WEIGHTS and head.linear.shape != _head(WEIGHTS / path.name).linear.shape:
        raise ModelError(f"{path}: made for another release; choose another model version")
    return head


def fingerprint(thread: Thread) -> str:
    """By its first comments, so that an edited topic makes no difference."""
    texts = [comment.text for comment in thread.comments[:3]]
    return content_id(" ".join(word for text in texts for word in sorted(words(text))))


def write_seen(folder: Path, threads: Iterable[Thread], inherited: Version | None = None) -> None:
    path = inherited and inherited.folder != WEIGHTS and inherited.folder / TRAINED_ON
    earlier = path.read_text().split() if path and path.exists() else []
    lines = sorted({*earlier, *map(fingerprint, threads)})
    (folder / TRAINED_ON).write_text("".join(f"{line}\n" for line in lines))


def every() -> list[Version]:
    """Oldest first."""
    folders = (path.parent for path in home("versions").glob(f"[0-9]*/{RECORD}"))
    return [SHIPPED, *(Version(folder.name, folder) for folder in sorted(folders))]


def named(name: str) -> Version:
    for version in every():
        if version.id == name:
            return version
    raise ModelError(f"there is no model version {name!r}; `mootmap models list` shows them")


def default(engine: str = STAGED) -> Version | None:
    """For the end-to-end engine, None is the base model with no adapter."""
    pointer = home("versions") / f"default-{engine}"
    name = pointer.read_text() if pointer.exists() else ""
    found = (v for v in every() if v.id == name and v.engine == engine)
    return next(found, SHIPPED if engine == STAGED else None)


def set_default(version: Version | None, engine: str) -> None:
    with naming(home("versions")), replacing(home("versions") / f"default-{engine}") as scratch:
        scratch.write_text(version.id if version else "")


def describe(folder: Path, record: dict[str, Any]) -> Version:
    """Makes a version of the files in a scratch folder, so that it can be scored."""
    (folder / RECORD).write_text(json.dumps({"format": FORMAT, **record}, indent=1))
    return Version("candidate", folder)


def add(draft: Version) -> Version:
    """The version appears whole or not at all."""
    digest = sha256(repr(draft.record).encode()).hexdigest()[:4]
    folder = home("versions") / f"{datetime.now():%Y%m%d-%H%M%S}-{digest}"
    with (
        naming(folder, ModelError),
        tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch,
    ):
        (staging := Path(scratch, "version")).mkdir()
        for name in _known_files():
            if (draft.folder / name).exists():
                shutil.copyfile(draft.folder / name, staging / name)
        if not folder.exists():
            staging.rename(folder)
    return Version(folder.name, folder)


def import_from(path: Path) -> Version:
    """A version's zip file or folder, or a peft adapter's. It does not become the default."""
    with naming(path, ModelError), tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _copy_known(path, folder)
        if (folder / PEFT_CONFIG).exists():
            base = _plain_lora_base(folder)
            if not (folder / RECORD).exists():
                describe(folder, {"engine": END_TO_END, "method": "imported", "base": base})
        if not (folder / RECORD).exists():
            raise ModelError(f"it holds neither {RECORD} nor {PEFT_CONFIG}")
        draft = Version("candidate", folder)
        if draft.engine == END_TO_END and not (folder / PEFT_WEIGHTS).exists():
            raise ModelError(f"{PEFT_WEIGHTS} is missing; weights in pickle files are never read")
        return add(draft)


def _copy_known(path: Path, folder: Path) -> None:
    if path.is_dir():
        for name in _known_files() & {file.name for file in path.iterdir()}:
            shutil.copyfile(path / name, folder / name)
        return
    try:
        with zipfile.ZipFile(path) as archive:
            wanted = [item for item in archive.infolist() if item.filename in _known_files()]
            if sum(item.file_size for item in wanted) > MAX_BYTES:
                raise ModelError(f"it unpacks to over {MAX_BYTES // 10**9} GB")
            archive.extractall(folder, wanted)
    except zipfile.BadZipFile as error:
        raise ModelError("not a model version's zip file") from error


def _plain_lora_base(folder: Path) -> str:
    try:
        config = json.loads((folder / PEFT_CONFIG).read_bytes())
        extras = any(
            config.get(key)
            for key in ("use_dora", "use_rslora", "modules_to_save", "alpha_pattern")
        )
        if config["peft_type"] == "LORA" and config["lora_alpha"] > 0 and not extras:
            return str(config["base_model_name_or_path"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"{PEFT_CONFIG} is damaged") from error
    raise ModelError("only a plain LoRA adapter can be imported")


def _known_files() -> set[str]:
    shipped = {file.name for file in WEIGHTS.iterdir() if file.suffix != ".md"}
    return shipped | {RECORD, PEFT_CONFIG, PEFT_WEIGHTS, TEMPLATE, BASE_CONFIG}
