"""Loads a causal language model, in 4 bits if asked, and teaches it answers to prompts."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig

from mootmap.core.errors import ModelError
from mootmap.core.models import versions
from mootmap.core.models.catalog import DEFAULT_WRITER, HubModel
from mootmap.training import lora
from mootmap.training.lora import IGNORED, Prediction

CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
"""For a base with no chat template. llama.cpp falls back to the same."""
Encoded = tuple[list[int], list[int]]
"""Tokens, and for each the next one to be learned, or IGNORED."""


def fetch(base: str | Path | None, offline: bool) -> Path:
    """The folder of a model's safetensors. Pickles and remote code are never fetched."""
    name = str(base or DEFAULT_WRITER.name)
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    hub = DEFAULT_WRITER if name == DEFAULT_WRITER.name else HubModel(name)
    if hub.is_downloaded:
        return hub.folder
    try:
        wanted = ["*.json", "*.safetensors", "*.jinja", "tokenizer.model"]
        return Path(
            snapshot_download(
                name,
                revision=hub.revision,
                allow_patterns=wanted,
                ignore_patterns=["*/*"],
                local_files_only=offline,
            )
        )
    except (HfHubHTTPError, HFValidationError, LocalEntryNotFoundError, OSError) as error:
        raise ModelError(
            f"{name}: not a model folder, and not to be had from Hugging Face "
            f"({type(error).__name__}); "
            "a gated model needs HF_TOKEN"
        ) from error


@dataclass
class LanguageModel:
    folder: Path
    model: Any
    tokenizer: Any

    @classmethod
    def load(cls, folder: Path, four_bit: bool | None = None) -> "LanguageModel":
        runner, has_gpu = lora.accelerator(), torch.cuda.is_available()
        half = torch.bfloat16 if runner.mixed_precision == "bf16" else torch.float32
        options: dict[str, Any] = {"dtype": half, "device_map": {"": runner.device}}
        if four_bit or (four_bit is None and has_gpu):
            options["quantization_config"] = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
                load_in_4bit=True,
                bnb_4bit_quant_type="nf4",
                bnb_4bit_use_double_quant=True,
                bnb_4bit_compute_dtype=half,
            )
        try:
            model = AutoModelForCausalLM.from_pretrained(
                folder, use_safetensors=True, trust_remote_code=False, **options
            )
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise ModelError(f"{folder}: transformers cannot load it ({error})") from error
        for module in model.modules():
            # That path repacks the weights in an evaluation, after which gradients are wrong.
            if hasattr(module, "support_avx512bf16_for_cpu"):
                module.support_avx512bf16_for_cpu = False  # type: ignore[assignment]
        if not tokenizer.chat_template:
            tokenizer.chat_template = "{{ bos_token or '' }}" + CHATML
        return cls(folder, model, tokenizer)

    def add_adapter(self, config: LoraConfig) -> None:
        torch.manual_seed(0)
        self.model = get_peft_model(self.model, config)

    def tokenize(self, text: str) -> list[int]:
        """Users' text never becomes a control token."""
        return list(
            self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        )

    def prompt(self, instruction: str, text: Sequence[int]) -> list[int]:
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": "\0"}]
        template = self.tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True
        )
        before, after = (
            self.tokenizer.encode(part, add_special_tokens=False) for part in template.split("\0")
        )
        return [*before, *text, *after]

    def encode(self, prompt: list[int], answer: Sequence[tuple[str, bool]]) -> Encoded:
        """Of the answer's pieces, only those marked True are learned."""
        tokens, labels = list(prompt), [IGNORED] * (len(prompt) - 1)
        for text, is_taught in answer:
            tokens += (piece := self.tokenize(text))
            labels += piece if is_taught else [IGNORED] * len(piece)
        return tokens, [*labels, self.tokenizer.eos_token_id]

    def factors(self) -> dict[str, torch.Tensor]:
        tuned = get_peft_model_state_dict(self.model, save_embedding_layers=False)
        return {name: weight.detach().float().cpu().contiguous() for name, weight in tuned.items()}

    def save_adapter(self, folder: Path, base: str) -> None:
        """In peft's layout, which vLLM serves too."""
        config = self.model.peft_config["default"]
        config.base_model_name_or_path = base
        config.save_pretrained(folder)
        save_file(self.factors(), folder / versions.PEFT_WEIGHTS)
        (folder / versions.TEMPLATE).write_text(str(self.tokenizer.chat_template), encoding="utf-8")
        shutil.copyfile(self.folder / "config.json", folder / versions.BASE_CONFIG)


def predict_answers(model: torch.nn.Module, batch: Sequence[Encoded]) -> Prediction:
    """Logits are made only from where the first answer starts."""
    labels = lora.padded([labels for _, labels in batch], IGNORED)
    kept = labels.shape[1] - int((labels != IGNORED).any(0).int().argmax())
    logits = model(
        **lora.inputs([tokens for tokens, _ in batch], model), logits_to_keep=kept, use_cache=False
    ).logits
    return logits.flatten(0, 1), labels[:, -kept:].flatten()
