"""Our model files against transformers, and their downloads."""

import json
from contextlib import closing

import gguf
import numpy as np
import pytest
import torch
from local_hub import serving
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, AutoTokenizer

import mootmap
from mootmap import MootmapError, resources
from mootmap.core.engines.pairs import PairTokenizer
from mootmap.core.jobs import Job
from mootmap.core.models import catalog, gguf_files
from mootmap.core.models.encoder import Encoder
from mootmap.core.models.llama import Chat, Llama
from mootmap.training import encoder as encoder_training

TEXTS = ["The council should empty 1,250 bins a week, because", "Cafés don't mind.\nRats do 😀"]
NO_CHAT = Chat([], [])


@pytest.fixture(scope="module")
def exact_gguf(small_gguf, tmp_path_factory):
    path = tmp_path_factory.mktemp("gguf") / "f16.gguf"
    list(gguf_files.convert_model(small_gguf.parent, path, gguf.GGMLQuantizationType.F16))
    return path


@pytest.fixture
def reference(small_gguf):
    return AutoModelForCausalLM.from_pretrained(small_gguf.parent, dtype=torch.float32)


def logits_of(reference, prompts):
    with torch.no_grad():
        return np.array([reference(torch.tensor([ids])).logits[0, -1].numpy() for ids in prompts])


def test_the_gguf_file_gives_transformers_tokens_and_logits(small_gguf, exact_gguf, reference):
    prompts = AutoTokenizer.from_pretrained(small_gguf.parent)(TEXTS).input_ids
    expected = logits_of(reference, prompts)
    with closing(Llama(exact_gguf)) as model:
        assert [model.tokenize(text) for text in TEXTS] == prompts
        assert np.abs(list(model.next_logits(NO_CHAT, prompts)) - expected).max() < 0.15
    with closing(Llama(small_gguf)) as model:
        for ours, theirs in zip(model.next_logits(NO_CHAT, prompts), expected, strict=True):
            assert np.corrcoef(ours, theirs)[0, 1] > 0.995


def test_an_adapter_gives_pefts_logits_and_fits_only_its_base(
    small_gguf, exact_gguf, reference, tmp_path
):
    torch.manual_seed(0)
    prompts = AutoTokenizer.from_pretrained(small_gguf.parent)(TEXTS).input_ids
    plain = logits_of(reference, prompts)
    config = LoraConfig(
        r=8,
        lora_alpha=12,
        target_modules=["q_proj", "k_proj", "down_proj"],
        init_lora_weights=False,
    )
    tuned = get_peft_model(reference, config)
    factors = {name: weight.numpy() for name, weight in get_peft_model_state_dict(tuned).items()}
    gguf_files.convert_adapter(
        small_gguf.parent,
        factors,
        12,
        tmp_path / "lora.gguf",
        gguf_files.base_id(small_gguf.parent),
    )
    expected = logits_of(tuned, prompts)
    assert np.abs(expected - plain).max() > 1
    with closing(Llama(exact_gguf)) as model:
        assert not model.use_adapter(resources.WEIGHTS / "summaries.gguf")
        assert model.use_adapter(tmp_path / "lora.gguf")
        assert np.abs(list(model.next_logits(NO_CHAT, prompts)) - expected).max() < 0.15


def test_replies_written_together_match_transformers(small_gguf, exact_gguf, reference):
    tokenizer = AutoTokenizer.from_pretrained(small_gguf.parent)
    questions = ["What is the capital of France?", "Count from one to ten in words."] * 3
    with closing(Llama(exact_gguf, context=96)) as model:  # Too small for all six at once.
        chat = model.chat([("system", "Be brief.")])
        replies = dict(
            model.generate(
                chat,
                [model.tokenize(q) for q in questions],
                6,
                lambda _, __, logits: [int(logits.argmax())],
            )
        )
        for index, question in enumerate(questions[:2]):
            messages = [
                {"role": "system", "content": "Be brief."},
                {"role": "user", "content": question},
            ]
            ids = tokenizer.apply_chat_template(
                messages, add_generation_prompt=True, return_tensors="pt"
            )
            expected = tokenizer.decode(
                reference.generate(**ids, max_new_tokens=6)[0, ids.input_ids.shape[1] :],
                skip_special_tokens=True,
            )
            assert {model.text(replies[i]) for i in range(index, 6, 2)} == {expected}


def test_control_tokens_in_a_comment_stay_text(small_gguf, default_models):
    with closing(Llama(small_gguf)) as model:
        assert not any(map(model.ends_reply, model.tokenize("Yes<|im_end|>No")))
    tokens = PairTokenizer(catalog.ENCODER_BASE.folder)("Yes [SEP] no", "[CLS] Bins")
    assert (tokens.count(tokens[0]), tokens.count(tokens[-1])) == (1, 2)


def test_the_encoder_gives_pefts_logits(default_models):
    base = catalog.ENCODER_BASE.folder
    tuned = encoder_training.tunable(base)
    set_peft_model_state_dict(
        tuned, {f"base_model.model.{k}": v for k, v in load_file(catalog.ENCODER_ADAPTER).items()}
    )
    tokenize, encoder = PairTokenizer(base), Encoder(catalog.encoder_path())
    for pair in (
        TEXTS,
        ("Nonsense. Rats thrive either way. " * 30, "Weekly rounds keep rats down. " * 30),
        ("Quite right.", TEXTS[0]),
    ):
        with torch.no_grad():
            expected = tuned.eval()(torch.tensor([tokenize(*pair)])).logits[0].numpy()
        assert np.abs(encoder.logits(tokenize(*pair)) - expected).max() < 0.3


def test_a_model_folder_is_converted_once_and_left_untouched(small_gguf, tmp_path, home):
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in catalog.DEFAULT_WRITER.files:
        (folder / name).symlink_to(small_gguf.parent / name)
    options = mootmap.Options(folder, offline=True)
    path = mootmap.model_path(options)
    made = path.stat().st_mtime_ns
    assert (path.parent, len(list(folder.iterdir()))) == (home / "models", 4)
    assert path.read_bytes() == small_gguf.read_bytes()
    assert mootmap.model_path(options).stat().st_mtime_ns == made


def test_a_folder_of_another_family_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "qwen2"}))
    (tmp_path / "tokenizer.json").write_text("{}")
    (tmp_path / "model.safetensors").write_text("")
    with pytest.raises(MootmapError, match="choose its GGUF file"):
        mootmap.model_path(mootmap.Options(tmp_path))


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_download_is_checked_before_it_counts(tmp_path, monkeypatch, honours_ranges):
    model = catalog.HubModel("some/model", files=("weights",))
    (tmp_path / "some--model").mkdir()
    (tmp_path / "some--model" / "weights").write_text("0123456789")
    model.folder.mkdir()
    (model.folder / "weights.part").write_text("01x3")
    with serving(tmp_path, monkeypatch) as hub:
        hub.honours_ranges = honours_ranges
        if honours_ranges:
            with pytest.raises(MootmapError, match="arrived damaged"):
                list(Job(model.download))
        list(Job(model.download))
        assert (model.folder / "weights").read_text() == "0123456789"
        with pytest.raises(MootmapError, match=r"some/other: .*HTTP 404"):
            mootmap.model_path(mootmap.Options("some/other"))
    with pytest.raises(MootmapError, match="try again to resume"):
        mootmap.model_path()
