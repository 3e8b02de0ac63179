"""Fits the choice of key sentences, and tunes the writer to condense a passage.

Neither sees SENSEI, whose summaries are terse notes.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from peft import LoraConfig, set_peft_model_state_dict

from mootmap.core import text
from mootmap.core.engines import passages
from mootmap.core.engines.heads import Head
from mootmap.core.engines.similarity import runs
from mootmap.core.engines.summaries import ADAPTER_MESSAGES, PASSAGE_TOKENS, fits
from mootmap.core.learning.fitting import Choice, fit
from mootmap.core.learning.runs import Point
from mootmap.core.models.gguf_files import adapter_factors, base_id, convert_adapter
from mootmap.training import corpora, lora
from mootmap.training.language import Encoded, LanguageModel, predict_answers

RANK, ALPHA = 8, 16
TUNED_LAYERS = range(16, 32)
Example = tuple[str, str, str]
"""A comment, its topic and its summary."""


def newspaper(data: Path) -> list[Example]:
    return [
        (row["comment"], row["question"], row["summary"]) for row in corpora.arct(data, "train")
    ]


def _essays(data: Path) -> list[Example]:
    return [
        (d.thread.by_id[node.id].text, d.thread.topic, node.summary or "")
        for d in corpora.debatabase(data, "train")
        for node in d.shown.nodes.values()
    ]


def _overlap(sentence: str, summary: str) -> float:
    """Roughly the mean of ROUGE-1 over content words and ROUGE-2."""
    sides = [(set(text.terms(t)), runs(text.words(t), 2)) for t in (sentence, summary)]
    return sum(len(a & b) / (len(a) + len(b) + 1) for a, b in zip(*sides, strict=True))


def train_sentence_head(data: Path) -> Head:
    choices = []
    for examples, weight in ((newspaper(data), 1.0), (_essays(data), 0.15)):
        for comment, topic, summary in examples:
            sentences = passages.sentences_of(comment)
            overlaps = np.array([_overlap(sentence, summary) for sentence in sentences], np.float32)
            if len(sentences) > 1 and overlaps.max() > 0.1:
                target = overlaps**2 / (overlaps**2).sum()
                choices.append(Choice(passages.sentence_features(sentences, topic), target, weight))
    return fit(choices, hidden=8, decay=2e-3)


def condensations(examples: list[Example]) -> list[tuple[str, str]]:
    """(passage, summary) where the passage bears the summary out, so as not to teach inventing."""
    found = []
    for comment, _, summary in examples:
        sentences = passages.sentences_of(comment)
        for line in text.sentences(summary)[:2]:
            ranked = sorted(range(len(sentences)), key=lambda i: -_overlap(sentences[i], line))
            passage = passages.passage_from(sentences, ranked).text
            terms = set(text.terms(line))
            supported = len(terms & set(text.terms(passage))) >= 0.6 * len(terms)
            is_copy = " ".join(text.words(line)) in [" ".join(text.words(s)) for s in sentences]
            if supported and fits(line) and len(terms) >= 3 and not is_copy and line[-1] != "?":
                found.append((passage, line[0].upper() + line[1:].rstrip(".!") + "."))
                break
    return found


def tunable(base: Path, adapter: Path | None = None) -> LanguageModel:
    language = LanguageModel.load(base)
    language.add_adapter(
        LoraConfig(
            r=RANK,
            lora_alpha=ALPHA,
            target_modules=["q_proj", "v_proj", "o_proj", "up_proj", "down_proj"],
            layers_to_transform=list(TUNED_LAYERS),
        )
    )
    if adapter:
        factors = adapter_factors(base, adapter)
        set_peft_model_state_dict(language.model, {k: torch.tensor(w) for k, w in factors.items()})
    return language


def encode(language: LanguageModel, pairs: list[tuple[str, str]]) -> list[list[Encoded]]:
    ((_, instruction),) = ADAPTER_MESSAGES
    examples = [
        language.encode(
            language.prompt(instruction, language.tokenize(passage)[:PASSAGE_TOKENS]),
            [(summary, True)],
        )
        for passage, summary in pairs
    ]
    return lora.batches(examples, 8, lambda example: len(example[0]))


def save(language: LanguageModel, out: Path) -> None:
    factors = {name: weight.numpy() for name, weight in language.factors().items()}
    convert_adapter(language.folder, factors, ALPHA, out, base_id(language.folder))


def train_adapter(data: Path, base: Path, checkpoint: Path, out: Path) -> Iterator[Point]:
    language = tunable(base)
    pairs = condensations(newspaper(data)) + random.Random(0).sample(
        condensations(_essays(data)), 200
    )
    yield from lora.Training(
        language.model, predict_answers, encode(language, pairs), checkpoint, 5e-4
    )
    save(language, out)
