"""Searches the shipped example with NumPy alone, straight from the definitions, for the tests.

From the repository's root: python tests/unit/reference/retrieval.py
"""

import json
from pathlib import Path

import numpy as np
from accuracy import unit
from analyze import GATES, Array

FOLDER = Path("public/data/search")
KEYS = np.load(FOLDER / "keys.npy").astype(np.float64)
QUERIES = np.load(FOLDER / "queries.npy").astype(np.float64)
ANSWERS = np.loadtxt(FOLDER / "answers.txt", dtype=int)
ASKED = np.arange(len(QUERIES))
DIMS = [8, 24, 64, 256]


def whitened(keys: Array, queries: Array) -> tuple[Array, Array]:
    _, singular, directions = np.linalg.svd(keys, full_matrices=False)
    kept = singular >= 1e-5 * singular[0]
    stretch = directions[kept].T / singular[kept]
    return keys @ stretch, queries @ stretch


def ranks_of(similarities: Array) -> Array:
    order = np.argsort(-similarities, axis=1, kind="stable")
    return np.asarray(1 + np.argmax(order == ANSWERS[:, None], axis=1), dtype=np.float64)


def scores(keys: Array, queries: Array, whiten: bool) -> dict[str, float]:
    if whiten:
        keys, queries = whitened(keys, queries)
    ranks = ranks_of(unit(queries) @ unit(keys).T)
    return {
        "top1": float(np.mean(ranks == 1)),
        "top10": float(np.mean(ranks <= 10)),
        "meanReciprocalRank": float(np.mean(1 / ranks)),
    }


def ratio(weights: Array) -> float:
    signal = np.sum(weights[ASKED, ANSWERS] ** 2)
    return float(np.sqrt(np.sum(weights**2) / signal - 1))


def measure(centre: bool, whiten: bool) -> dict[str, object]:
    mean = KEYS.mean(axis=0) if centre else 0
    keys, queries = KEYS - mean, QUERIES - mean
    principal = np.linalg.svd(keys, full_matrices=False)[2].T
    by_dim = [
        {
            "dim": dim,
            "pca": scores(keys @ principal[:, :dim], queries @ principal[:, :dim], whiten),
            "truncation": scores(keys[:, :dim], queries[:, :dim], whiten),
        }
        for dim in DIMS
    ]
    whole = scores(keys, queries, whiten)

    keys, queries = map(unit, whitened(keys, queries) if whiten else (keys, queries))
    similarities = queries @ keys.T
    ranks = ranks_of(similarities)
    lead = similarities.max(axis=1) - similarities[ASKED, ANSWERS]
    ratios = {name: ratio(gate(similarities)) for name, gate in GATES.items()}
    return {
        "scores": whole,
        "byDim": by_dim,
        "ratios": ratios | {"least-squares": ratio(queries @ np.linalg.pinv(keys, rcond=1e-5))},
        "confused": [
            [int(query), int(ranks[query]), int(similarities[query].argmax())]
            for query in np.lexsort((-lead, -ranks))[:10]
        ],
    }


if __name__ == "__main__":
    reference = {
        "raw": measure(centre=False, whiten=False),
        "centred": measure(centre=True, whiten=False),
        "whitened": measure(centre=True, whiten=True),
        "whitenedAlone": measure(centre=False, whiten=True),
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(reference), encoding="utf-8")
