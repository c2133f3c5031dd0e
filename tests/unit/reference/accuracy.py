"""Fills every store with NumPy's own random keys and words, and counts the reads that are right.

From the repository's root: python tests/unit/reference/accuracy.py
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from analyze import GATES, SHARPNESS, Array

TRIALS = 200
DECAY = 0.98
RULES = {"decay": (DECAY, False), "delta": (1.0, True), "gated-delta": (DECAY, True)}


class Case(NamedTuple):
    store: str
    dim: int
    valueDim: int
    memories: int
    vocabulary: int
    querySimilarity: float = 1.0


# Each is full enough to be wrong some of the time.
CASES = [
    Case("outer-product", 64, 64, 256, 1024),
    Case("outer-product", 32, 96, 256, 64, 0.8),
    Case("least-squares", 32, 32, 96, 512),
    Case("least-squares", 32, 48, 24, 512, 0.6),
    Case("relu", 32, 64, 128, 512),
    Case("relu2", 16, 32, 384, 256),
    Case("swiglu", 16, 32, 384, 256),
    Case("relu3", 12, 32, 512, 256),
    Case("taylor1", 48, 64, 96, 1024),
    Case("taylor2", 16, 48, 256, 256),
    Case("taylor3", 12, 32, 256, 256),
    Case("softmax", 6, 32, 512, 256),
    Case("softmax", 16, 32, 512, 256, 0.7),
    Case("decay", 48, 64, 128, 256),
    Case("delta", 48, 64, 128, 256),
    Case("delta", 32, 32, 64, 64, 0.8),
    Case("gated-delta", 48, 64, 96, 256),
]


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def written(store: str, keys: Array, values: Array) -> Array:
    """The matrix after each pair has been written in turn."""
    decay, corrects = RULES[store]
    matrix = np.zeros((values.shape[1], keys.shape[1]))
    for key, value in zip(keys, values, strict=True):
        matrix *= decay
        matrix += np.outer(value - matrix @ key if corrects else value, key)
    return matrix


def weights_of(store: str, keys: Array, queries: Array) -> Array:
    if store in RULES:
        return queries @ written(store, keys, np.eye(len(keys))).T
    if store == "least-squares":
        return np.asarray(queries @ np.linalg.pinv(keys))
    return GATES[store](queries @ keys.T)


def trial(case: Case, random: np.random.Generator) -> list[float]:
    """The share of all memories read rightly, and their squared interference and signal."""
    keys = unit(random.standard_normal((case.memories, case.dim)))
    astray = random.standard_normal(keys.shape)
    astray = unit(astray - keys * np.sum(astray * keys, axis=1, keepdims=True))
    queries = case.querySimilarity * keys + np.sqrt(1 - case.querySimilarity**2) * astray
    words = unit(random.standard_normal((case.vocabulary, case.valueDim)))
    held = random.integers(case.vocabulary, size=case.memories)
    weights = weights_of(case.store, keys, queries)
    right = np.argmax(weights @ words[held] @ words.T, axis=1) == held
    signal = np.sum(np.diag(weights) ** 2)
    return [np.mean(right), np.sum(weights**2) - signal, signal]


def simulate(case: Case) -> dict[str, object]:
    random = np.random.default_rng(0)
    shares, interference, signal = np.array([trial(case, random) for _ in range(TRIALS)]).T
    return {
        "options": case._asdict() | {"sharpness": SHARPNESS, "decay": DECAY},
        "accuracy": shares.mean(),
        "error": shares.std(ddof=1) / np.sqrt(TRIALS),
        "ratio": np.sqrt(interference.sum() / signal.sum()),
    }


if __name__ == "__main__":
    results = [simulate(case) for case in CASES]
    Path(__file__).with_suffix(".json").write_text(json.dumps(results), encoding="utf-8")
