"""TF-IDF over one thread, so that words which every comment uses count for little."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt

Vector = dict[str, float]


def tfidf(documents: Sequence[Sequence[str]]) -> list[Vector]:
    frequency = Counter(term for document in documents for term in set(document))
    vectors = []
    for document in documents:
        weights = {
            term: (1 + log(count)) * log((len(documents) + 1.5) / frequency[term])
            for term, count in Counter(document).items()
        }
        length = sqrt(sum(weight * weight for weight in weights.values()))
        vectors.append({term: weight / length for term, weight in weights.items()})
    return vectors


def cosine(first: Vector, second: Vector) -> float:
    return sum(first[term] * second[term] for term in first.keys() & second.keys())


def runs(words: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return set(zip(*(words[start:] for start in range(length)), strict=False))
