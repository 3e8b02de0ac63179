import numpy as np
import pytest
import torch

from mootmap.core.engines.heads import softmax
from mootmap.training import lora, summaries
from mootmap.training.fitting import Choice, fit


def test_a_fitted_head_picks_the_right_candidate_from_unscaled_features():
    generator = np.random.default_rng(0)
    groups = [generator.normal(50, 10, (4, 3)).astype(np.float32) for _ in range(200)]
    choices = [Choice(rows, np.eye(4, dtype=np.float32)[rows[:, 1].argmax()]) for rows in groups]
    head = fit(choices[:150], hidden=4, decay=0.001)
    assert np.mean([softmax(head(c.features)[:, 0]) @ c.target for c in choices[150:]]) > 0.8


def test_interrupted_training_resumes_to_the_same_weights(tmp_path):
    def train(checkpoint, fail_at=None):
        torch.manual_seed(0)
        model = torch.nn.Linear(1, 1)

        def loss_of(step):
            if step == fail_at:
                raise KeyboardInterrupt
            return (model(torch.tensor([step / 50])) - 3).square().sum()

        lora.train(model, range(50), loss_of, 0.1, tmp_path / checkpoint)
        return model.weight.item()

    with pytest.raises(KeyboardInterrupt):
        train("cut.pt", fail_at=30)
    assert train("cut.pt", fail_at=5) == train("whole.pt")


def test_only_summaries_that_the_comment_bears_out_are_taught():
    comment = "I moved here in May. The weekly bin round plainly keeps the rats down on our street."
    examples = [
        (comment, "", line) for line in ("weekly rounds keep rats down", "Councils waste taxes.")
    ]
    assert summaries.condensations(examples) == [(comment, "Weekly rounds keep rats down.")]
