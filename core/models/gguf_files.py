"""Makes GGUF files from SmolLM2-family safetensors and from LoRA factors, without torch."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, so that safetensors can load it)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from mootmap.core.errors import ModelError
from mootmap.core.files import replacing
from mootmap.core.models.download import sha256_of
from mootmap.core.models.llama import BASE_KEY
from mootmap.core.progress import Progress

Q8_0 = gguf.GGMLQuantizationType.Q8_0
PROJECTIONS = ("q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj")


def convert_model(
    folder: Path, out: Path, precision: gguf.GGMLQuantizationType = Q8_0
) -> Iterator[Progress]:
    try:
        yield from _convert_model(folder, out, precision)
    except (SafetensorError, ValueError, KeyError) as error:
        raise ModelError(f"the model's files are damaged or incomplete ({error})") from error


def _convert_model(
    folder: Path, out: Path, precision: gguf.GGMLQuantizationType
) -> Iterator[Progress]:
    config, tokenizer = _json(folder / "config.json"), _json(folder / "tokenizer.json")
    _check_family(config, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with replacing(out) as scratch:
        writer = gguf.GGUFWriter(scratch, "llama")
        writer.add_string(BASE_KEY, base_id(folder))
        _add_shape(writer, config)
        _add_vocabulary(writer, config, tokenizer)
        gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
        for shard in sorted(folder.glob("*.safetensors")):
            with safe_open(shard, "numpy") as file:
                for done, name in enumerate(keys := file.keys()):
                    yield Progress(f"Quantizing {folder.name.split('--')[-1]}", done, len(keys))
                    target = names.get_name(name, (".weight",))
                    if not target:
                        raise ModelError(f"it has a tensor that a plain Llama model lacks, {name}")
                    weight = _for_rope(name, file.get_tensor(name).astype(np.float32), config)
                    kind = precision if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
                    writer.add_tensor(target, gguf.quantize(weight, kind), raw_dtype=kind)
        _finish(writer)


def convert_adapter(
    base: Path, factors: Mapping[str, NDArray[np.float32]], alpha: float, out: Path, identity: str
) -> None:
    """`factors` has peft's names, such as "model.layers.0.mlp.up_proj.lora_A.weight".

    `identity` is the base's `base_id`, or empty if that is not known.
    """
    config = _json(base / "config.json")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with replacing(out) as scratch:
        writer = gguf.GGUFWriter(scratch, "llama")
        writer.add_type("adapter")
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, alpha)
        writer.add_string(BASE_KEY, identity)
        for name, weight in factors.items():
            module, factor = (
                name.removeprefix("base_model.model.").removesuffix(".weight").rsplit(".", 1)
            )
            rows = _for_rope(module, weight, config) if factor == "lora_B" else weight
            writer.add_tensor(
                f"{names.get_name(module)}.weight.{factor.lower()}", rows.astype(np.float16)
            )
        _finish(writer)


def adapter_factors(base: Path, adapter: Path) -> dict[str, NDArray[np.float32]]:
    """The reverse of `convert_adapter`, so that training can go on from a GGUF adapter."""
    config = _json(base / "config.json")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    modules = {
        names.get_name(name): name
        for layer in range(config["num_hidden_layers"])
        for part in PROJECTIONS
        for name in [f"model.layers.{layer}.{'self_attn' if len(part) == 6 else 'mlp'}.{part}"]
    }
    factors = {}
    for tensor in gguf.GGUFReader(adapter).tensors:
        name, _, factor = tensor.name.rpartition(".weight.lora_")
        module, weight = modules[name], np.array(tensor.data, np.float32)
        if factor == "b":
            rows = np.arange(len(weight), dtype=np.float32)[:, None]
            weight = weight[_for_rope(module, rows, config)[:, 0].argsort()]
        factors[f"base_model.model.{module}.lora_{factor.upper()}.weight"] = weight
    return factors


def base_id(folder: Path) -> str:
    """llama.cpp checks only an adapter's shapes, so both files record their base weights."""
    return "".join(sha256_of(shard)[:16] for shard in sorted(folder.glob("*.safetensors")))


def _check_family(config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    steps = [
        step["type"] for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    ]
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {"rope_type": "default"}
    if (
        config.get("model_type") != "llama"
        or steps != ["Digits", "ByteLevel"]
        or rope.get("rope_type") != "default"
    ):
        raise ModelError(
            "Mootmap converts only the SmolLM2 family; for any other model, choose its GGUF file"
        )


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base((config.get("rope_parameters") or config)["rope_theta"])


def _add_vocabulary(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]
) -> None:
    added = {token["id"]: token for token in tokenizer["added_tokens"]}
    pieces = {i: piece for piece, i in tokenizer["model"]["vocab"].items()}
    pieces |= {i: token["content"] for i, token in added.items()}
    ids = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([pieces.get(i, f"[PAD{i}]") for i in ids])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if i in added else gguf.TokenType.NORMAL for i in ids]
    )


def _for_rope(
    name: str, weight: NDArray[np.float32], config: dict[str, Any]
) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of a head; transformers pairs its two halves."""
    if "q_proj" not in name and "k_proj" not in name:
        return weight
    heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(path: Path) -> Any:
    if not path.exists():
        raise ModelError(f"{path.name} is missing")
    return json.loads(path.read_bytes())
