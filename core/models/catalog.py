"""Which models a parse needs, where they are kept, and how missing ones are made."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from mootmap.core.errors import ModelError, naming
from mootmap.core.files import home
from mootmap.core.progress import Notice, Progress
from mootmap.resources import WEIGHTS


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str = "main"
    megabytes: int | None = None
    files: tuple[str, ...] = (
        "config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model.safetensors",
    )

    @property
    def folder(self) -> Path:
        return home("models") / self.name.replace("/", "--")

    @property
    def is_downloaded(self) -> bool:
        return all((self.folder / file).exists() for file in self.files)

    def download(self) -> Iterator[Progress]:
        if not self.is_downloaded:
            from mootmap.core.models.download import download

            yield from download(self.name, self.revision, self.files, self.folder)


DEFAULT_WRITER = HubModel(
    "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951", 726
)
ENCODER_BASE = HubModel(
    "cross-encoder/nli-deberta-v3-base", "6c749ce3425cd33b46d187e45b92bbf96ee12ec7", 746
)
SCORER_BASE = HubModel(
    "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24", 292
)
EMBEDDER = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    24,
    ("tokenizer.json", "onnx/model_quantized.onnx"),
)
DEFAULTS = (DEFAULT_WRITER, ENCODER_BASE, SCORER_BASE, EMBEDDER)
ENCODER_ADAPTER, SCORER_ADAPTER = WEIGHTS / "encoder.safetensors", WEIGHTS / "quality.safetensors"
UNREADABLE = (
    "damaged, or not a GGUF model; choose another, "
    "or run `mootmap models remove` to fetch the default afresh"
)


@dataclass(frozen=True)
class Models:
    """The writer is a GGUF chat model. The encoder judges relations and checks summaries."""

    name: str
    gguf: Path
    source: HubModel | Path | None
    """What the GGUF file is made from, unless the user gave the file itself."""

    @classmethod
    def chosen(cls, choice: str | Path | None = None) -> "Models":
        """`choice` is a GGUF file, a model folder, a name on Hugging Face, or None."""
        if not choice or choice == DEFAULT_WRITER.name:
            return cls._from_hub(DEFAULT_WRITER)
        path = Path(choice).expanduser().absolute()
        if path.is_dir() and len(found := list(path.glob("*.gguf"))) == 1:
            path = found[0]
        if path.is_file():
            default = cls._from_hub(DEFAULT_WRITER)
            return default if path == default.gguf else cls(path.stem, path, None)
        if weights := sorted(path.glob("*.safetensors")):
            identity = repr(
                [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in weights]
            )
            return cls(
                path.name, home("models") / f"{path.name}-{_digest(identity.encode())}.gguf", path
            )
        if path.is_dir():
            raise ModelError(
                f"{choice}: the folder must hold safetensors weights or exactly one GGUF file"
            )
        if (
            isinstance(choice, str)
            and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*(?<!\.gguf)", choice)
            and not path.parent.exists()
        ):
            return cls._from_hub(HubModel(choice))
        raise ModelError(f"{choice}: no such model file or folder")

    @classmethod
    def _from_hub(cls, source: HubModel) -> "Models":
        name = source.name.split("/")[1]
        return cls(name, source.folder / f"{name}-Q8_0.gguf", source)

    @property
    def is_default(self) -> bool:
        return self.source == DEFAULT_WRITER

    def downloads(self) -> list[HubModel]:
        """What `prepare` would fetch. The small ones come with the default model only."""
        needed = (
            [self.source] if isinstance(self.source, HubModel) and not self.gguf.exists() else []
        )
        if self.is_default:
            needed += [ENCODER_BASE] * (not has_encoder()) + scorer_downloads()
        return [model for model in needed if not model.is_downloaded]

    def prepare(self, offline: bool = False) -> Iterator[Progress | Notice]:
        """Fetch and convert whatever is missing. Safe to kill and run again."""
        wants_encoder = (self.is_default or ENCODER_BASE.is_downloaded) and not has_encoder()
        if not self.gguf.exists() or wants_encoder:
            with changing_models():
                yield from fetch(self.downloads(), offline)
                if self.source and not self.gguf.exists():
                    from mootmap.core.models.gguf_files import convert_model

                    folder = self.source if isinstance(self.source, Path) else self.source.folder
                    with naming(folder, ModelError):
                        yield from convert_model(folder, self.gguf)
                if wants_encoder:
                    yield from _build(ENCODER_BASE, ENCODER_ADAPTER, encoder_path())
        _check_header(self.gguf)
        if self.is_default:
            yield from prepare_scorer(offline)


def fetch(models: Iterable[HubModel], offline: bool) -> Iterator[Progress | Notice]:
    for model in (m for m in models if not m.is_downloaded):
        with naming(model.name, ModelError):
            if offline:
                raise ModelError(
                    "not on this machine; run once without --offline, or install a model pack"
                )
            yield Notice(f"{model.name} is not on this machine; fetching it from Hugging Face.")
            yield from model.download()


def scorer_downloads() -> list[HubModel]:
    needed = [SCORER_BASE] * (not scorer_path().exists()) + [EMBEDDER]
    return [model for model in needed if not model.is_downloaded]


def prepare_scorer(offline: bool) -> Iterator[Progress | Notice]:
    if scorer_downloads() or not scorer_path().exists():
        with changing_models():
            yield from fetch(scorer_downloads(), offline)
            yield from _build(SCORER_BASE, SCORER_ADAPTER, scorer_path())


@contextmanager
def changing_models() -> Iterator[None]:
    with FileLock(home("locks") / "models"):
        for scratch in home("models").rglob(".*.part"):  # Left by a conversion that was killed.
            scratch.unlink()
        yield


def _build(base: HubModel, adapter: Path, out: Path) -> Iterator[Progress]:
    if not out.exists():
        from mootmap.core.models.encoder_files import build_encoder

        with naming(base.folder, ModelError):
            yield from build_encoder(base.folder, adapter, out)


@cache
def _scorer_name() -> str:
    return f"scorer-{_digest(SCORER_ADAPTER.read_bytes())}.onnx"


def scorer_path() -> Path:
    return SCORER_BASE.folder / _scorer_name()


@cache
def weights_version() -> str:
    """Changes whenever the shipped weights do."""
    return _digest(
        b"".join(file.read_bytes() for file in sorted(WEIGHTS.iterdir()) if file.suffix != ".md")
    )


def encoder_path(adapter: Path = ENCODER_ADAPTER) -> Path:
    return ENCODER_BASE.folder / f"encoder-{_digest(adapter.read_bytes())}.onnx"


def built_encoder(adapter: Path) -> Path:
    """A retrained version's encoder is made when it is first used."""
    if not (path := encoder_path(adapter)).exists():
        with changing_models():
            list(_build(ENCODER_BASE, adapter, path))
    return path


def has_encoder() -> bool:
    return encoder_path().exists()


def remove_default_models() -> None:
    """The way out of a damaged model file: the next parse fetches them afresh."""
    for model in DEFAULTS:
        with naming(model.folder, ModelError):
            if model.folder.exists():
                shutil.rmtree(model.folder)


def _check_header(path: Path) -> None:
    with naming(path, ModelError), path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise ModelError(UNREADABLE)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:8]
