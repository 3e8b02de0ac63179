"""Full retraining, with real models."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import bitsandbytes
import gguf
import numpy as np
import pytest
import torch
from builders import links, starlike
from driving import answering, run
from peft import LoraConfig

import mootmap
from mootmap import Options, corrections, resources
from mootmap.app.cli import main
from mootmap.app.dialogs.retraining import TrainingMonitor
from mootmap.core.learning import lessons, release
from mootmap.core.learning.examples import examples
from mootmap.core.learning.recipes import PRESETS
from mootmap.core.learning.runs import Run
from mootmap.core.models import catalog, versions
from mootmap.training import end_to_end, lora, summaries
from mootmap.training.language import LanguageModel, predict_answers


def short(number):
    whole = starlike(number)
    return lessons.reviewed_tree(replace(whole, graph=whole.graph.limited_to(set("123"))))


@pytest.fixture
def source(tmp_path):
    mootmap.write([short(n) for n in range(7)], tmp_path / "in.jsonl")
    return str(tmp_path / "in.jsonl")


def test_the_papers_preset_is_the_papers():
    paper = PRESETS["paper"]
    assert (paper.rank, paper.alpha, paper.dropout, paper.batch, paper.length) == (
        64,
        16,
        0.1,
        2,
        7000,
    )
    assert (paper.four_bit, paper.epochs, paper.patience, len(paper.rates) * len(paper.decays)) == (
        True,
        8,
        2,
        6,
    )


def test_four_bit_gradients_survive_an_evaluation(small_gguf):
    language = LanguageModel.load(small_gguf.parent, four_bit=True)
    language.add_adapter(LoraConfig(r=4, target_modules=["q_proj"]))
    batch = [language.encode(language.tokenize("Bins should be"), [(" emptied weekly.", True)])]

    def gradient():
        language.model.train().zero_grad()
        torch.nn.functional.cross_entropy(*predict_answers(language.model, batch)).backward()
        return torch.cat([p.grad.flatten() for p in language.model.parameters() if p.requires_grad])

    first = gradient()
    with torch.no_grad():
        predict_answers(language.model.eval(), batch)
    assert any(
        isinstance(module, bitsandbytes.nn.Linear4bit) for module in language.model.modules()
    )
    assert torch.cosine_similarity(first, gradient(), dim=0) > 0.999


def test_an_unreviewed_summary_is_context_but_is_not_taught(small_gguf):
    lesson = starlike(1)
    graph = lesson.graph.limited_to("12").with_nodes(
        [replace(lesson.graph.nodes["1"], summary_review=None)]
    )
    (example,), language = (
        examples([replace(lesson, graph=graph)]),
        LanguageModel.load(small_gguf.parent),
    )
    tokens, labels = language.encode([1], example.pieces)
    taught = language.tokenizer.decode([label for label in labels if label != lora.IGNORED])
    assert (
        taught
        == "Comment 1 (supports Main topic):\n\nComment 2 (supports Comment 1): point 2<|im_end|>"
    )
    assert "point 1" in language.tokenizer.decode(tokens)


def test_qlora_teaches_a_model_that_then_runs_in_llama_cpp_and_in_transformers(
    small_gguf, source, tmp_path, capsys
):
    recipe = [
        "--preset",
        "paper",
        "--base",
        str(small_gguf.parent),
        "--rates",
        "4e-3",
        "--decays",
        "0.01",
    ]
    assert main(["train", source, *recipe, "--epochs", "3"]) == 0
    assert "steps on the processor: about" in capsys.readouterr().err
    version = versions.every()[-1]
    assert version.record["held_out"]["threads"] == 1
    assert not Run.unfinished()
    version.export(tmp_path / "v.zip")
    name = versions.import_from(tmp_path / "v.zip").id
    for backend in ("llama.cpp", "transformers"):
        (parsed,) = mootmap.parse([short(99)], Options(version=name, backend=backend))
        assert links(parsed.graph) == "+T +1 +1"


def test_two_processes_share_the_steps_and_store_one_version(small_gguf, source):
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        "2",
        "--master-addr",
        "127.0.0.1",
    ]
    command = [
        *torchrun,
        "-m",
        "mootmap",
        "train",
        source,
        "--base",
        small_gguf.parent,
        "--epochs",
        "1",
    ]
    result = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"ACCELERATE_USE_CPU": "true"}
    )
    assert "3 steps on the processor, in 2 processes" in result.stderr
    assert (result.returncode, result.stdout.count("Model version"), len(versions.every())) == (
        0,
        1,
        2,
    )


def test_the_experiment_prints_the_papers_tables(small_gguf, tmp_path, capsys, home):
    for place, split in enumerate(("train", "val", "test")):
        (tmp_path / f"{split}.csv").write_bytes(release.paper_csv([short(place)]))
    recipe = [
        "--base",
        str(small_gguf.parent),
        "--no-four-bit",
        "--epochs",
        "1",
        "--rates",
        "1e-9",
        "1e-3",
        "--decays",
        "0",
    ]
    assert main(["experiment", f"S={tmp_path}", *recipe]) == 0
    tables = [table.split("\n") for table in capsys.readouterr().out.strip().split("\n\n")]
    assert [table[0] for table in tables] == ["ROUGE-2", "Node Stance F1", "Node Position F1"]
    (record,) = home.glob("experiments/*/version/version.json")
    assert json.loads(record.read_text())["chosen"]["rate"] == 1e-3
    assert 50 <= float(tables[2][3].split("|")[2]) <= 100


def test_training_goes_on_from_the_shipped_summary_adapter(default_models, tmp_path):
    shipped = resources.WEIGHTS / versions.SUMMARIES
    summaries.save(
        summaries.tunable(catalog.DEFAULT_WRITER.folder, shipped), tmp_path / "again.gguf"
    )
    ours, theirs = (
        {t.name: t.data for t in gguf.GGUFReader(p).tensors}
        for p in (tmp_path / "again.gguf", shipped)
    )
    assert all(np.array_equal(ours[name], weight) for name, weight in theirs.items())


def test_the_window_estimates_plots_cancels_and_resumes(default_models, window, path, qtbot):
    mootmap.Project.create(path, [starlike(n) for n in range(7)]).close()
    window.open(path)

    def start(answer):
        answering(lambda dialog: (answer(dialog), dialog.ok.click()))
        run(window, "retrain")
        monitor = window.findChildren(TrainingMonitor)[-1]
        qtbot.waitUntil(monitor.ok.isEnabled, timeout=300_000)
        assert "steps on the processor" in monitor.status.text()
        monitor.ok.click()
        return monitor

    monitor = start(lambda dialog: dialog.epochs.setValue(3))
    qtbot.waitUntil(lambda: len(monitor.curves.get("validation accuracy", ())) > 1, timeout=300_000)
    monitor.reject()
    assert (len(Run.unfinished()), len(versions.every())) == (1, 1)
    curves = start(lambda dialog: dialog.resume.setChecked(True)).curves
    window.workspace.correct(lambda g: corrections.set_summary(g, "2", "Mine"))
    qtbot.waitUntil(lambda: window.banner.remedy.text() == "Go back", timeout=300_000)
    assert min(curves["training loss"]) > 1
    assert (versions.default().folder / versions.ENCODER).exists()
    assert window.workspace.graph.nodes["2"].summary == "Mine"


def test_a_long_thread_keeps_few_activations(small_gguf, tmp_path, monkeypatch):
    recipe = replace(PRESETS["end-to-end"], base=str(small_gguf.parent), four_bit=False)

    def kept_for_gradients():
        sizes = []
        with torch.autograd.graph.saved_tensors_hooks(lambda t: sizes.append(t.numel()) or t, same):
            next(end_to_end.tune(recipe, examples([short(1)]), [], tmp_path, offline=True))
        return sum(sizes)

    def same(tensor):
        return tensor

    usual = kept_for_gradients()
    monkeypatch.setattr(end_to_end, "LONG_BATCH", 10)
    assert kept_for_gradients() < usual / 3
