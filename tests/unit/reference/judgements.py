"""Scores searches under random graded judgements with pytrec_eval, for the tests.

From the repository's root: python tests/unit/reference/judgements.py
It needs numpy and pytrec_eval-terrier.
"""

import json
from pathlib import Path

import numpy as np
import pytrec_eval
from accuracy import unit

MEASURES = {
    "top1": "success_1",
    "top10": "success_10",
    "meanReciprocalRank": "recip_rank",
    "ndcg10": "ndcg_cut_10",
    "recall10": "recall_10",
}
KEYS, QUERIES, DIM = 70, 40, 5


def collection(seed: int, most_judged: int, own_ids: bool) -> dict[str, object]:
    random = np.random.default_rng(seed)
    keys = random.normal(size=(KEYS, DIM)).round(3)
    queries = (keys[:QUERIES] + 0.5 * random.normal(size=(QUERIES, DIM))).round(3)
    query_ids = [f"d{row}" if own_ids else f"q{row}" for row in range(QUERIES)]
    similarities = unit(queries) @ unit(keys).T

    qrels: dict[str, dict[str, int]] = {}
    run: dict[str, dict[str, float]] = {}
    for query, row in zip(query_ids, similarities, strict=True):
        # Mostly near keys, so that the ten nearest hold several. The corpus lacks the last ten.
        chances = np.concatenate([np.exp(3 * row), np.full(10, 2.0)])
        count = random.integers(most_judged + 1)
        judged = random.choice(KEYS + 10, count, replace=False, p=chances / chances.sum())
        grades = {f"d{key}": int(random.integers(-1, 4)) for key in judged}
        run[query] = {f"d{key}": float(cosine) for key, cosine in enumerate(row)}
        if grades.get(query, 0) <= 0:
            run[query].pop(query, None)
        if grades:
            qrels[query] = grades

    def is_scored(query: str) -> bool:
        """A query is left out if the corpus lacks every one of its answers."""
        answers = {key for key, grade in qrels[query].items() if grade > 0}
        return not answers or not answers.isdisjoint(run[query])

    scored = {query: grades for query, grades in qrels.items() if is_scored(query)}
    wanted = {"success", "recip_rank", "ndcg_cut", "recall"}
    results = pytrec_eval.RelevanceEvaluator(scored, wanted).evaluate(run).values()
    scores = {
        name: float(np.mean([result[measure] for result in results]))
        for name, measure in MEASURES.items()
    }
    return {
        "keys": keys.tolist(),
        "queries": dict(zip(query_ids, queries.tolist(), strict=True)),
        "qrels": qrels,
        "scored": len(results),
        "scores": scores,
    }


if __name__ == "__main__":
    reference = [collection(1, 3, False), collection(2, 30, False), collection(3, 8, True)]
    Path(__file__).with_suffix(".json").write_text(json.dumps(reference), encoding="utf-8")
