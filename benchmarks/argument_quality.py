"""The quality scorer and relevance, beside the second paper's baselines."""

import random
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from time import perf_counter

import numpy as np
from reporting import Row, finish, parser
from scipy.stats import pearsonr, spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

import mootmap
from mootmap.core.models import catalog
from mootmap.core.quality import parts, retraining
from mootmap.core.quality.assessment import OFF_TOPIC_RELEVANCE
from mootmap.core.quality.scorer import Scorer
from mootmap.training import corpora, quality_baselines

GAPS = (0, 0.25, 0.5, 0.75)
SECTIONS = ("scorer", "baselines", "long", "retraining", "cost")


def correlations(name, scores, truth, target=None):
    detail = f"Spearman {spearmanr(scores, truth)[0]:.3f}"
    return Row(f"{name}: Pearson", pearsonr(scores, truth)[0], target, detail=detail)


def ranking(name, scores, dev):
    """Every pair of arguments on one topic. A tie counts as half right."""
    right = defaultdict(list)
    for topic in {r.topic for r in dev}:
        own = [(r.score, s) for r, s in zip(dev, scores, strict=True) if r.topic == topic]
        for (a, x), (b, y) in combinations(own, 2):
            if a != b:
                right[max(g for g in GAPS if abs(a - b) >= g)].append(
                    np.sign((a - b) * (x - y)) / 2 + 0.5
                )
    for gap in GAPS:
        yield Row(f"{name}: ranked right, gap from {gap}", np.mean(right[gap]))


def on_short_arguments(args, scorer):
    taught, dev = (corpora.ibm_qualities(args.data, split) for split in ("train", "dev"))
    truth = [r.score for r in dev]
    rated = [scorer.assess(r.topic, r.text, "") for r in dev]
    systems = {"Scorer": [a.argument for a in rated], "Length": [len(r.text) for r in dev]}
    if "baselines" in args.only:
        args.work.mkdir(parents=True, exist_ok=True)
        lstm = "Bi-LSTM, " + ("GloVe" if args.glove else "no GloVe")
        systems[lstm] = quality_baselines.bi_lstm(taught, dev, args.work, args.glove)
        systems["BERT"] = quality_baselines.bert(taught, dev, args.work, args.epochs)
        lead = pearsonr(systems["Scorer"], truth)[0] - pearsonr(systems["BERT"], truth)[0]
        yield Row("Scorer above BERT", lead, 0.05, detail=f"BERT's epochs: {args.epochs}")
    yield correlations("Its `quality` column", [a.quality for a in rated], truth)
    for name, scores in systems.items():
        yield correlations(name, scores, truth, 0.55 if name == "Scorer" else None)
        yield from ranking(name, scores, dev)


def on_long_texts(args, scorer):
    folder = args.data / "webis-argquality-20"
    questions = {r["Topic ID"]: r["Long Query"] for r in corpora.rows(folder / "topics.csv")}
    rows = corpora.rows(folder / "arguments.csv")
    texts, topics = [r["Premise"] for r in rows], [questions[r["Topic ID"]] for r in rows]
    splits = list(map(parts.split, texts, topics))
    found = [scorer.assess(t, s.argument, s.analysis) for t, s in zip(topics, splits, strict=True)]
    is_argument = np.array([r["Is Argument?"] == "True" for r in rows])
    truth = np.array([float(r["Combined Quality"]) for r in rows])[is_argument]
    lengths = np.array([len(text.split()) for text in texts])
    for name, scores in (("scorer", np.array([a.quality for a in found])), ("length", lengths)):
        yield correlations(f"webis quality, {name}", scores[is_argument], truth)
        yield Row(f"webis is an argument, {name}: AUC", roc_auc_score(is_argument, scores))
    tfidf = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit(
        [*texts, *questions.values()]
    )
    overlap = np.asarray(tfidf.transform(texts).multiply(tfidf.transform(topics)).sum(1)).ravel()
    relevance = [float(r["Relevance"]) for r in rows]
    yield (baseline := correlations("webis relevance, TF-IDF", overlap, relevance))
    yield correlations(
        "webis relevance, ours", [a.relevance for a in found], relevance, round(baseline.value, 3)
    )
    choose = random.Random(0).choice
    others = [choose([q for q in questions.values() if q != topic]) for topic in topics]
    elsewhere = (
        scorer.embed([f"{s.argument} {s.analysis}" for s in splits]) * scorer.embed(others)
    ).sum(1)
    yield Row(
        "Off topic: webis arguments, own question",
        np.mean([a.is_off_topic for a in found], where=is_argument),
    )
    yield Row(
        "Off topic: the same, another question",
        np.mean(elsewhere < OFF_TOPIC_RELEVANCE, where=is_argument),
    )


def after_retraining(args):
    """One topic's crowd stands in for a project's annotators."""
    dev = corpora.ibm_qualities(args.data, "dev")
    for topic in sorted({r.topic for r in dev})[:3]:
        *_, outcome = retraining.retrain([r for r in dev if r.topic == topic][:200])
        yield Row(
            "Held-out error after retraining on 200",
            outcome.error_after,
            detail=f"from {outcome.error_before:.3f}",
        )


def cost(args):
    for name, threads in (
        ("SENSEI", mootmap.read(args.data / "sensei-asg" / "sensei_end_to_end_val.csv")),
        ("Debatabase", corpora.debatabase(args.data, "val")[:12]),
    ):
        started = perf_counter()
        parsed = mootmap.parse(threads, mootmap.Options(quality=False))
        middle = perf_counter()
        found = [a for d in mootmap.assess(parsed) for a in d.assessments.values()]
        yield Row(
            f"Added to a parse of {name}",
            (perf_counter() - middle) / (middle - started),
            0.15,
            True,
        )
        yield Row(f"Off topic in {name}", np.mean([a.is_off_topic for a in found]))


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--only", choices=SECTIONS, nargs="+", default=SECTIONS)
    options.add_argument(
        "--work", type=Path, default=Path("build/baselines"), help="for checkpoints"
    )
    options.add_argument(
        "--epochs", type=int, default=quality_baselines.PAPER_EPOCHS, help="BERT's"
    )
    options.add_argument("--glove", type=Path, help="a text file of 300-dimensional vectors")
    args = options.parse_args()
    list(catalog.prepare_scorer(offline=False))
    scorer = Scorer()
    finish(
        [
            *(on_short_arguments(args, scorer) if {"scorer", "baselines"} & {*args.only} else ()),
            *(on_long_texts(args, scorer) if "long" in args.only else ()),
            *(after_retraining(args) if "retraining" in args.only else ()),
            *(cost(args) if "cost" in args.only else ()),
        ]
    )
