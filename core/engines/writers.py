"""What writes the end-to-end engine's answers. A server and transformers offer the same."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mootmap.core.engines.guide import LINE_TOKENS, Guide, Headings, Vocabulary
from mootmap.core.engines.heads import Floats
from mootmap.core.errors import ModelError, naming
from mootmap.core.files import home
from mootmap.core.models.catalog import Models
from mootmap.core.models.versions import BASE_CONFIG, PEFT_CONFIG, PEFT_WEIGHTS, Version
from mootmap.core.thread import content_id

if TYPE_CHECKING:
    from mootmap.core.models.llama import Chat, Llama


class TooLong(ModelError):
    """A request does not fit the model's context."""


@dataclass(frozen=True)
class Request:
    name: str
    """For messages."""
    instruction: str
    prompt: str
    lines: Headings | None
    """None leaves the answer free, as for an essay."""

    @property
    def most_tokens(self) -> int:
        return LINE_TOKENS * len(self.lines) if self.lines else len(self.prompt) // 2 + LINE_TOKENS

    def check_fits(self, prompt_tokens: int, context: int) -> None:
        if (needed := prompt_tokens + self.most_tokens) > context:
            raise TooLong(
                f"{self.name} needs {needed:,} tokens, and the model’s context holds "
                f"{context:,}. {TOO_LONG}"
            )


@dataclass(frozen=True)
class Answer:
    text: str
    confidences: Sequence[float] = ()
    """Of each line, where the writer can tell."""
    is_cut_off: bool = False


TOO_LONG = "Nothing is cut; use the staged engine, or split the thread into debates"


class Writer(Protocol):
    name: str

    def __call__(self, requests: Sequence[Request]) -> Iterator[Answer]:
        """In order. A request that is too long fails."""


class Steering:
    """Chooses the tokens of one answer, for any model that gives its logits."""

    def __init__(self, request: Request, vocabulary: Vocabulary) -> None:
        self._guide = Guide(request.lines, vocabulary) if request.lines else None
        self._vocabulary, self._limit = vocabulary, request.most_tokens
        self._tokens: list[int] = []

    def choose(self, logits: Floats) -> list[int]:
        if self._guide:
            return self._guide.choose(logits)
        token = int(logits.argmax())
        if self._vocabulary.ends_reply(token) or len(self._tokens) == self._limit:
            return []
        self._tokens.append(token)
        return [token]

    def answer(self) -> Answer:
        if self._guide:
            return Answer("\n".join(self._guide.lines), self._guide.confidences)
        return Answer(
            self._vocabulary.text(self._tokens), is_cut_off=len(self._tokens) == self._limit
        )


class LlamaWriter:
    def __init__(self, models: Models, version: Version | None) -> None:
        self._models, self._version, self.name = models, version, models.name

    def __call__(self, requests: Sequence[Request]) -> Iterator[Answer]:
        from mootmap.core.models.llama import Llama

        # Enough for any tokenizer, but no more memory than these threads need.
        longest = max(len((r.instruction + r.prompt).encode()) + r.most_tokens for r in requests)
        with closing(
            Llama(self._models.gguf, longest + 256, needs_template=not self._version)
        ) as model:
            if self._version and not model.use_adapter(gguf_adapter(self._version), on_trust=True):
                raise ModelError(
                    f"model version {self._version.id} was made for other weights than {self.name}"
                )
            vocabulary = Vocabulary(model.tokenize, model.text, model.ends_reply)
            chats = [
                (model.chat([("system", r.instruction)]), model.tokenize(r.prompt))
                for r in requests
            ]
            for request, (chat, tokens) in zip(requests, chats, strict=True):
                request.check_fits(
                    len(chat.before) + len(tokens) + len(chat.after), model.context_size
                )
            for request, (chat, tokens) in zip(requests, chats, strict=True):
                yield self._write(model, chat, tokens, request, vocabulary)

    def _write(
        self,
        model: "Llama",
        chat: "Chat",
        tokens: list[int],
        request: Request,
        vocabulary: Vocabulary,
    ) -> Answer:
        steering = Steering(request, vocabulary)
        list(
            model.generate(chat, [tokens], request.most_tokens, lambda _, __, x: steering.choose(x))
        )
        return steering.answer()


def gguf_adapter(version: Version) -> Path:
    """The version's peft adapter for llama.cpp, made when it is first needed."""
    import ml_dtypes  # noqa: F401  (lets safetensors load bfloat16)
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    from mootmap.core.models.gguf_files import convert_adapter

    weights = version.folder / PEFT_WEIGHTS
    path = home("adapters") / f"{content_id(f'{weights} {weights.stat().st_mtime_ns}')}.gguf"
    if not path.exists():
        with naming(version.folder, ModelError):
            alpha = json.loads((version.folder / PEFT_CONFIG).read_bytes())["lora_alpha"]
            try:
                convert_adapter(
                    base_folder(version),
                    load_file(weights),
                    alpha,
                    path,
                    version.record.get("base_id", ""),
                )
            except (SafetensorError, ValueError, KeyError) as error:
                raise ModelError(
                    f"its adapter is damaged, or not for a Llama model ({error})"
                ) from error
    return path


def base_folder(version: Version) -> Path:
    """Where the base's configuration is: with the version, if it was trained by Mootmap."""
    source = None if (version.folder / BASE_CONFIG).exists() else Models.chosen(version.base).source
    return version.folder if not source else source if isinstance(source, Path) else source.folder
