"""Makes the key lab's search sample: a reverse dictionary from WordNet, embedded by MiniLM.

Keys are common nouns, and each query is the definition of one of them. See docs/your-keys.md.
From the repository's root: python scripts/samples/search.py WORDNET_FOLDER

It needs numpy, onnxruntime, huggingface_hub and tokenizers<1. The folder holds WordNet's
data.noun, index.noun and cntlist.rev, as in Debian's wordnet-base.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
FOLDER = Path("public/data/search")
# Whitening flatters fewer than four keys a dimension.
KEYS = 1600
QUERIES = 400


def entries(file: Path) -> list[str]:
    """The licence at the top of each file is indented."""
    return [line for line in file.read_text(encoding="ascii").splitlines() if line[0] != " "]


def common_nouns(wordnet: Path) -> dict[str, str]:
    """The nouns that WordNet counts most often, each with the definition of its first sense."""
    senses = {line[:8]: line.partition(" | ") for line in entries(wordnet / "data.noun")}
    first_sense = {}
    for fields in map(str.split, entries(wordnet / "index.noun")):
        first_sense[fields[0]] = fields[-int(fields[2])]
    counts: Counter[str] = Counter()
    for sense, _, count in map(str.split, entries(wordnet / "cntlist.rev")):
        noun, _, kind = sense.partition("%")
        if kind.startswith("1") and re.fullmatch("[a-z]{3,}", noun) and noun in first_sense:
            counts[noun] += int(count)
    # One noun for each sense, so that a definition has one right answer.
    nouns: dict[str, str] = {}
    for noun, _ in counts.most_common():
        # Names have capitals, and slang and slurs have a pointer to their usage.
        fields = senses[first_sense[noun]][0].split()
        if noun in fields and ";u" not in fields:
            nouns.setdefault(first_sense[noun], noun)
    chosen = list(nouns.items())[:KEYS]
    return {noun: senses[sense][2].split(";")[0].strip() for sense, noun in chosen}


def embed(texts: list[str]) -> NDArray[np.float64]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    means = []
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        means.append(model.run(None, feed)[0][0].mean(axis=0))
    rows = np.array(means, dtype=np.float64)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def write_lines(name: str, lines: list[str]) -> None:
    (FOLDER / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(wordnet: Path) -> None:
    definitions = common_nouns(wordnet)
    nouns = list(definitions)
    fair = [row for row, noun in enumerate(nouns) if noun not in definitions[noun].lower()]
    answers = sorted(np.random.default_rng(0).choice(fair, QUERIES, replace=False).tolist())
    questions = [definitions[nouns[row]] for row in answers]
    keys, queries = embed(nouns), embed(questions)

    FOLDER.mkdir(parents=True, exist_ok=True)
    # One scale for both, so that the keys' mean also centres the queries.
    scale = 127 / max(np.abs(keys).max(), np.abs(queries).max())
    np.save(FOLDER / "keys.npy", np.round(scale * keys).astype(np.int8))
    np.save(FOLDER / "queries.npy", np.round(scale * queries).astype(np.int8))
    write_lines("labels.txt", nouns)
    write_lines("query-labels.txt", questions)
    write_lines("answers.txt", [str(row) for row in answers])
    licence = (wordnet / "data.noun").read_text(encoding="ascii").splitlines()[:29]
    write_lines("WORDNET-LICENCE.txt", [line[4:].strip() for line in licence])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
