"""Runs a GGUF chat model on many short prompts at once.

llama-cpp-python's `Llama` class decodes one sequence, so this module uses its low-level calls.
A wrong size here aborts the process: run it in a Job.
"""

import ctypes
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import llama_cpp as lib
import numpy as np
from numpy.typing import NDArray

from mootmap.core.errors import ModelError
from mootmap.core.models.catalog import UNREADABLE
from mootmap.core.models.cpu import cores

BASE_KEY = "mootmap.base"
SEQUENCES = 32
BATCH_TOKENS = 512
Logits = NDArray[np.float32]
_SLOT = "\ue000"  # Stands for the user's text while the chat template is applied.


@dataclass(frozen=True)
class Chat:
    """The tokens before and after the text of the last user message."""

    before: list[int]
    after: list[int]


class Llama:
    def __init__(self, path: Path, context: int = 4096, needs_template: bool = True) -> None:
        """The context is no larger than the model was made for."""
        logging.getLogger("llama-cpp-python").setLevel(logging.ERROR)
        lib.llama_backend_init()
        # The defaults put every layer on a GPU when the build has one.
        model = lib.llama_model_load_from_file(os.fsencode(path), lib.llama_model_default_params())
        if not model:
            raise ModelError(f"{path}: {UNREADABLE}")
        self._model = model
        self._template = lib.llama_model_chat_template(model, None) or (
            None if needs_template else b"chatml"
        )
        vocabulary = lib.llama_model_get_vocab(model)
        if (
            not self._template
            or not vocabulary
            or lib.llama_model_is_recurrent(model)
            or lib.llama_model_is_hybrid(model)
        ):
            raise ModelError(
                f"{path}: not a transformer chat model; choose an instruction-tuned one"
            )
        context = min(context, lib.llama_model_n_ctx_train(model))
        self._path, self._vocabulary, self.context_size = path, vocabulary, context
        settings = lib.llama_context_default_params()
        settings.n_ctx, settings.n_batch, settings.n_seq_max = context, BATCH_TOKENS, SEQUENCES + 1
        settings.kv_unified = True  # So that sequences can share a prefix.
        settings.n_threads = settings.n_threads_batch = cores()
        if not (created := lib.llama_init_from_model(model, settings)):
            raise ModelError(f"{path}: not enough memory to run it; choose a smaller model")
        self._context = created
        self._memory = lib.llama_get_memory(created)
        self._batch = lib.llama_batch_init(BATCH_TOKENS, 0, 1)
        self._prefix: list[int] = []

    def close(self) -> None:
        lib.llama_batch_free(self._batch)
        lib.llama_free(self._context)
        lib.llama_model_free(self._model)

    def use_adapter(self, path: Path, on_trust: bool = False) -> bool:
        """Apply a LoRA adapter if it was made for these weights, or, on trust, if nothing says."""
        base, adapter_base = ctypes.create_string_buffer(256), ctypes.create_string_buffer(256)
        lib.llama_model_meta_val_str(self._model, BASE_KEY.encode(), base, len(base))
        adapter = (base.value or on_trust) and lib.llama_adapter_lora_init(
            self._model, os.fsencode(path)
        )
        if not adapter:
            return False
        lib.llama_adapter_meta_val_str(adapter, BASE_KEY.encode(), adapter_base, len(adapter_base))
        if adapter_base.value != base.value and not (
            on_trust and b"" in (base.value, adapter_base.value)
        ):
            return False
        lib.llama_set_adapters_lora(
            self._context,
            (lib.llama_adapter_lora_p_ctypes * 1)(adapter),
            1,
            (ctypes.c_float * 1)(1),
        )
        self._set_prefix([])
        return True

    def tokenize(self, text: str, special: bool = False) -> list[int]:
        """With `special` off, "<|im_end|>" in a comment stays text."""
        data = text.encode()
        tokens = (lib.llama_token * (len(data) + 2))()
        return tokens[
            : lib.llama_tokenize(
                self._vocabulary, data, len(data), tokens, len(tokens), False, special
            )
        ]

    def text(self, tokens: Sequence[int]) -> str:
        buffer = ctypes.create_string_buffer(256 * len(tokens) + 1)
        array = (lib.llama_token * len(tokens))(*tokens)
        size = lib.llama_detokenize(
            self._vocabulary, array, len(tokens), buffer, len(buffer), False, False
        )
        return buffer.raw[:size].decode(errors="ignore")

    def ends_reply(self, token: int) -> bool:
        return bool(lib.llama_vocab_is_eog(self._vocabulary, token))

    def chat(self, messages: Sequence[tuple[str, str]]) -> Chat:
        """Our own (role, content) messages, then a user message to be filled in."""
        turns = [
            lib.llama_chat_message(r.encode(), c.encode()) for r, c in [*messages, ("user", _SLOT)]
        ]
        buffer = ctypes.create_string_buffer(16_384)
        array = (lib.llama_chat_message * len(turns))(*turns)
        size = lib.llama_chat_apply_template(
            self._template, array, len(turns), True, buffer, len(buffer)
        )
        if size < 0:
            raise ModelError(
                f"{self._path}: llama.cpp does not know its chat template; choose another model"
            )
        before, after = buffer.raw[:size].decode().split(_SLOT)
        start = (
            [lib.llama_vocab_bos(self._vocabulary)]
            if lib.llama_vocab_get_add_bos(self._vocabulary)
            else []
        )
        return Chat(start + self.tokenize(before, special=True), self.tokenize(after, special=True))

    def next_logits(self, chat: Chat, prompts: Sequence[list[int]]) -> Iterator[Logits]:
        """The logits of the first token of each reply, in order."""
        for group in self._groups(chat, prompts, 0):
            yield from self._read(chat, [prompts[i] for i in group])

    def generate(
        self,
        chat: Chat,
        prompts: Sequence[list[int]],
        limit: int,
        choose: Callable[[int, list[int], Logits], list[int]],
    ) -> Iterator[tuple[int, list[int]]]:
        """Yield (index, reply) as each reply ends.

        `choose(index, reply so far, logits)` gives the next tokens, or none to stop.
        """
        for group in self._groups(chat, prompts, limit):
            replies: dict[int, list[int]] = {slot: [] for slot in range(len(group))}
            logits = self._read(chat, [prompts[i] for i in group])
            while replies:
                entries = []
                for (slot, reply), row in zip(list(replies.items()), logits, strict=True):
                    tokens = choose(group[slot], reply, row)
                    if not tokens or len(reply) + len(tokens) > limit or self.ends_reply(tokens[0]):
                        yield group[slot], replies.pop(slot)
                        continue
                    start = (
                        len(chat.before) + len(prompts[group[slot]]) + len(chat.after) + len(reply)
                    )
                    entries += [
                        (t, start + i, slot, i == len(tokens) - 1) for i, t in enumerate(tokens)
                    ]
                    reply += tokens
                logits = self._decode(entries)

    def _groups(self, chat: Chat, prompts: Sequence[list[int]], limit: int) -> Iterator[list[int]]:
        """Runs of prompts that fit the context together."""
        room = self.context_size - len(chat.before)
        group: list[int] = []
        used = 0
        for index, prompt in enumerate(prompts):
            needed = len(prompt) + len(chat.after) + limit
            if needed > room:
                raise ModelError(
                    f"{self._path}: a prompt of {needed} tokens does not fit its context"
                )
            if used + needed > room or len(group) == SEQUENCES:
                yield group
                group, used = [], 0
            group.append(index)
            used += needed
        if group:
            yield group

    def _read(self, chat: Chat, prompts: Sequence[list[int]]) -> list[Logits]:
        if chat.before != self._prefix:
            self._set_prefix(chat.before)
        for slot in range(SEQUENCES):
            lib.llama_memory_seq_rm(self._memory, slot, -1, -1)
        entries = []
        for slot, prompt in enumerate(prompts):
            lib.llama_memory_seq_cp(self._memory, SEQUENCES, slot, -1, -1)
            tokens = prompt + chat.after
            entries += [
                (t, len(chat.before) + i, slot, i == len(tokens) - 1) for i, t in enumerate(tokens)
            ]
        return self._decode(entries)

    def _set_prefix(self, tokens: list[int]) -> None:
        """The instructions are read once, into a sequence that the others copy."""
        lib.llama_memory_clear(self._memory, False)
        self._decode([(token, position, SEQUENCES, False) for position, token in enumerate(tokens)])
        self._prefix = tokens

    def _decode(self, entries: Sequence[tuple[int, int, int, bool]]) -> list[Logits]:
        """Each entry is (token, position, sequence, whether its logits are wanted)."""
        batch, shape = self._batch, (lib.llama_vocab_n_tokens(self._vocabulary),)
        logits = []
        for start in range(0, len(entries), BATCH_TOKENS):
            part = entries[start : start + BATCH_TOKENS]
            batch.n_tokens = len(part)
            for i, (token, position, sequence, wanted) in enumerate(part):
                batch.token[i], batch.pos[i], batch.logits[i] = token, position, wanted
                batch.n_seq_id[i], batch.seq_id[i][0] = 1, sequence
            if status := lib.llama_decode(self._context, batch):
                raise ModelError(f"{self._path}: llama.cpp could not run it (status {status})")
            rows = (
                lib.llama_get_logits_ith(self._context, i)
                for i, entry in enumerate(part)
                if entry[3]
            )
            logits += [np.ctypeslib.as_array(row, shape).copy() for row in rows]
        return logits
