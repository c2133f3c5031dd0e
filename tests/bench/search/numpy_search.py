"""The search in NumPy: single precision, a tile of keys at a time, and no sorting.

Arguments: keys, queries, dim, tile. Prints top-1 recall and the milliseconds taken, as JSON.
"""

import json
import sys
import time

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

NOISE = 4


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None])


def top1(keys: Array, queries: Array, tile: int) -> float:
    """Finds each answer's rank and each query's nearest key, as the report needs."""
    queries = unit(queries)
    asked = np.arange(len(queries))
    own = np.einsum("ij,ij->i", queries, unit(keys[: len(queries)]))[:, None]
    ahead = np.zeros(len(queries), np.int64)
    nearest = np.zeros(len(queries), np.int64)
    best = np.full(len(queries), -np.inf, np.float32)
    for first in range(0, len(keys), tile):
        scores = queries @ unit(keys[first : first + tile]).T
        places = scores.argmax(axis=1)
        closest = scores[asked, places]
        nearest = np.where(closest > best, first + places, nearest)
        best = np.maximum(best, closest)
        # The margin keeps an answer from beating itself by rounding.
        ahead += (scores > own + np.float32(1e-6)).view(np.uint8).sum(axis=1, dtype=np.uint16)
    return float(np.mean((ahead == 0) & (nearest == asked)))


def main(count: int, asked: int, dim: int, tile: int) -> None:
    random = np.random.default_rng(0)
    keys = random.standard_normal((count, dim), np.float32)
    queries = keys[:asked] + NOISE * random.standard_normal((asked, dim), np.float32)
    top1(keys[: 2 * max(tile, asked)], queries, tile)
    start = time.perf_counter()
    share = top1(keys, queries, tile)
    print(json.dumps({"top1": share, "ms": 1000 * (time.perf_counter() - start)}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
