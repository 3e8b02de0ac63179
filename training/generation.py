"""The end-to-end engine in this process through transformers, in 4 bits on a CUDA GPU."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from peft import PeftModel

from mootmap.core.engines.guide import Vocabulary
from mootmap.core.engines.writers import Answer, Request, Steering
from mootmap.core.models.versions import Version
from mootmap.training.language import LanguageModel, fetch


class TransformersWriter:
    def __init__(self, base: str | Path | None, version: Version | None, offline: bool) -> None:
        self._language = LanguageModel.load(fetch(base, offline))
        self.name = Path(base or self._language.folder.name).name.split("--")[-1]
        if version:
            self._language.model = PeftModel.from_pretrained(self._language.model, version.folder)

    def __call__(self, requests: Sequence[Request]) -> Iterator[Answer]:
        return write(self._language, requests)


def write(language: LanguageModel, requests: Sequence[Request]) -> Iterator[Answer]:
    model, tokenizer = language.model.eval(), language.tokenizer
    ends = {tokenizer.eos_token_id, *tokenizer.all_special_ids}
    vocabulary = Vocabulary(language.tokenize, tokenizer.decode, ends.__contains__)
    prompts = [language.prompt(r.instruction, language.tokenize(r.prompt)) for r in requests]
    for request, tokens in zip(requests, prompts, strict=True):
        request.check_fits(len(tokens), model.config.max_position_embeddings)
    for request, tokens in zip(requests, prompts, strict=True):
        steering, cache = Steering(request, vocabulary), None
        while tokens:
            with torch.no_grad():
                ids = torch.tensor([tokens], device=model.device)
                output = model(
                    input_ids=ids, past_key_values=cache, use_cache=True, logits_to_keep=1
                )
            tokens, cache = (
                steering.choose(output.logits[0, -1].float().cpu().numpy()),
                output.past_key_values,
            )
        yield steering.answer()
