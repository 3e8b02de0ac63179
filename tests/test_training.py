from itertools import islice

import numpy as np
import torch

from mootmap.core.engines.heads import softmax
from mootmap.core.learning.fitting import Choice, fit
from mootmap.training import lora, summaries


def test_a_fitted_head_picks_the_right_candidate_from_unscaled_features():
    generator = np.random.default_rng(0)
    groups = [generator.normal(50, 10, (4, 3)).astype(np.float32) for _ in range(200)]
    choices = [Choice(rows, np.eye(4, dtype=np.float32)[rows[:, 1].argmax()]) for rows in groups]
    head = fit(choices[:150], hidden=4, decay=0.001)
    assert np.mean([softmax(head(c.features)[:, 0]) @ c.target for c in choices[150:]]) > 0.8


def toy_training(checkpoint, **options):
    """It learns that class 0 is right, while validation wants class 1."""
    torch.manual_seed(0)
    return lora.Training(
        torch.nn.Linear(1, 2),
        lambda model, batch: (model(torch.tensor([[batch[0]]])), torch.tensor([batch[1]])),
        [(step / 10, 0) for step in range(10)],
        checkpoint,
        0.1,
        **options,
    )


def test_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(lora, "CHECKPOINT_SECONDS", 0)
    list(islice(toy_training(tmp_path / "cut.pt", epochs=3), 14))
    resumed, whole = (toy_training(tmp_path / name, epochs=3) for name in ("cut.pt", "whole.pt"))
    assert [len(list(training)) for training in (resumed, whole)] == [16, 30]
    assert resumed.model.weight.tolist() == whole.model.weight.tolist()


def test_training_stops_early_and_keeps_its_best_epoch(tmp_path):
    training = toy_training(tmp_path / "c.pt", epochs=8, validation=[(0.5, 1)], patience=2)
    list(training)
    assert len(training.losses) == 3
    assert training.validate()["validation loss"] == training.losses[0]


def test_only_summaries_that_the_comment_bears_out_are_taught():
    comment = "I moved here in May. The weekly bin round plainly keeps the rats down on our street."
    examples = [
        (comment, "", line) for line in ("weekly rounds keep rats down", "Councils waste taxes.")
    ]
    assert summaries.condensations(examples) == [(comment, "Weekly rounds keep rats down.")]


def test_the_bi_lstm_baseline_knows_unseen_words_only_through_glove(tmp_path):
    from mootmap.core.quality.retraining import Rated
    from mootmap.training.quality_baselines import bi_lstm

    signs = {"good": 1, "sound": 1, "bad": -1, "poor": -1}
    lines = (f"{word} {f'{sign * 0.3} ' * 300}\n" for word, sign in signs.items())
    (glove := tmp_path / "glove.txt").write_text("".join(lines))
    taught = [Rated("good", "", 1), Rated("bad", "", 0)] * 64
    tested = [Rated("sound", "", 1), Rated("poor", "", 0)]
    sound, poor = bi_lstm(taught, tested, tmp_path, glove)
    assert sound > poor + 0.3
    assert len(set(bi_lstm(taught, tested, tmp_path, None))) == 1
