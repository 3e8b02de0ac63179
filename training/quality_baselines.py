"""The second paper's learned baselines of argument quality. Each yields scores for `tested`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from mootmap.core.quality.retraining import Rated
from mootmap.training import lora, quality

BERT = "google-bert/bert-base-uncased"
PAPER_EPOCHS, BERT_RATE = 5, 2e-5
WIDTH, HIDDEN, DROPOUT, LSTM_RATE = 300, 128, 0.1, 1e-3
Words = tuple[list[int], float]


def bert(taught: Sequence[Rated], tested: Sequence[Rated], work: Path, epochs: int) -> list[float]:
    """The argument and its topic in, a sigmoid out, and every weight tuned."""
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(BERT, num_labels=1)
    tokenizer = AutoTokenizer.from_pretrained(BERT).backend_tokenizer
    tokenizer.enable_truncation(model.config.max_position_embeddings)
    training = lora.Training(
        model,
        quality.predict_scores,
        quality.batches(quality.encode(tokenizer, taught)),
        work / f"bert-{epochs}.pt",
        BERT_RATE,
        epochs=epochs,
        dropout=True,
        loss=quality.squared_error,
    )
    list(training)
    examples = quality.encode(tokenizer, tested)
    with torch.no_grad():
        return [
            score
            for start in range(0, len(examples), 8)
            for score in quality.predict_scores(model, examples[start : start + 8])[0].tolist()
        ]


class _BiLstm(torch.nn.Module):
    """With attention over its states, as in Levy et al. 2018."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.embeddings = torch.nn.Embedding(words, WIDTH)
        self.dropout = torch.nn.Dropout(DROPOUT)
        self.lstm = torch.nn.LSTM(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.attention, self.head = (torch.nn.Linear(2 * HIDDEN, 1) for _ in range(2))
        torch.nn.init.normal_(self.embeddings.weight, std=0.1)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        states = self.lstm(self.dropout(self.embeddings(input_ids)))[0]
        weights = self.attention(states).masked_fill(attention_mask[..., None] == 0, -1e4)
        return torch.sigmoid(self.head((states * weights.softmax(1)).sum(1))[:, 0])


def bi_lstm(
    taught: Sequence[Rated], tested: Sequence[Rated], work: Path, glove: Path | None
) -> list[float]:
    """On fixed GloVe vectors of 300 dimensions, or else on vectors learned from nothing."""
    torch.manual_seed(0)
    counts = Counter(w for r in [*taught, *(tested if glove else ())] for w in _words(r.text))
    known = [word for word, count in counts.items() if glove or count > 1]
    places = {word: place for place, word in enumerate(known, 1)}
    model = _BiLstm(len(places) + 1)
    if glove:
        vectors = model.embeddings.weight.requires_grad_(False)
        with glove.open(encoding="utf-8") as file:
            for word, *numbers in (line.rstrip().rsplit(" ", WIDTH) for line in file):
                if word in places:
                    vectors[places[word]] = torch.tensor([float(n) for n in numbers])

    def encode(rated: Rated) -> Words:
        return [places.get(word, 0) for word in _words(rated.text)] or [0], rated.score

    steps = lora.batches([encode(r) for r in taught], quality.BATCH, lambda words: len(words[0]))
    checkpoint = work / f"bi-lstm-{glove.stem if glove else 'plain'}.pt"
    list(
        lora.Training(
            model,
            _predict_words,
            steps,
            checkpoint,
            LSTM_RATE,
            epochs=PAPER_EPOCHS if glove else 2,  # Learned vectors soon memorize the topics.
            dropout=True,
            loss=quality.squared_error,
        )
    )
    with torch.no_grad():
        return [_predict_words(model, [encode(r)])[0].item() for r in tested]


def _predict_words(model: torch.nn.Module, batch: list[Words]) -> lora.Prediction:
    ids, scores = zip(*batch, strict=True)
    return model(**lora.inputs(ids, model)).float().cpu(), torch.tensor(scores)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text.lower())
