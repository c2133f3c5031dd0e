"""Writes the files that the readers are tested on, with NumPy, pandas and safetensors themselves.

From the repository's root, with numpy, pandas, pyarrow, safetensors and ml_dtypes installed:
python tests/unit/reference/key_files.py
"""

import json
import pickle
from pathlib import Path

import ml_dtypes
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from safetensors.numpy import save_file

Array = NDArray[np.float64]

FOLDER = Path("tests/fixtures/keys")
WORDS = ["#", "the", ",", '"', "2010", "nan", "café", '"', "=1+1", "<b>", "1.5", "["]


def energies(keys: Array) -> dict[str, tuple[Array, Array]]:
    """For each store, every query's squared interference and squared signal."""
    unit = keys / np.linalg.norm(keys, axis=1, keepdims=True)
    similarity = unit @ unit.T

    def split(weights: Array) -> tuple[Array, Array]:
        signal = np.diag(weights) ** 2
        return np.sum(weights**2, axis=1) - signal, signal

    return {
        "outer-product": split(similarity),
        "least-squares": split(unit @ np.linalg.pinv(unit)),
        "relu2": split(np.maximum(similarity, 0) ** 2),
        "softmax": split(np.exp(np.sqrt(keys.shape[1]) * similarity)),
    }


def ratios(keys: Array) -> dict[str, float]:
    return {
        store: float(np.sqrt(interference.sum() / signal.sum()))
        for store, (interference, signal) in energies(keys).items()
    }


def sampling_errors(keys: Array, queries: int) -> dict[str, float]:
    """The relative standard error of each ratio when only some of the keys are queries."""
    random = np.random.default_rng(0)
    draws = np.array([random.choice(len(keys), queries, replace=False) for _ in range(400)])
    errors = {}
    for store, (interference, signal) in energies(keys).items():
        sampled = np.sqrt(interference[draws].sum(axis=1) / signal[draws].sum(axis=1))
        errors[store] = float(sampled.std() / sampled.mean())
    return errors


def write_arrays(keys: Array, cache: Array) -> None:
    """Files named whole-* hold the keys times 16, which changes no ratio."""
    for code in ["<f2", ">f2", "<f4", ">f4", "<f8", ">f8"]:
        order = "big" if code[0] == ">" else "little"
        np.save(FOLDER / f"keys-{code[1:]}-{order}.npy", keys.astype(code))
    for code in ["|i1", ">i2", "<i4", ">i8"]:
        np.save(FOLDER / f"whole-{code[1:]}.npy", (16 * keys).astype(code))
    np.save(FOLDER / "keys-fortran.npy", np.asfortranarray(keys))
    for major in (2, 3):
        with (FOLDER / f"keys-version-{major}.npy").open("wb") as file:
            np.lib.format.write_array(file, keys, version=(major, 0))
    np.savez(FOLDER / "keys-stored.npz", keys=keys, words=np.array(WORDS))
    np.savez_compressed(FOLDER / "keys-deflated.npz", np.asfortranarray(keys), bias=keys[0])
    for name, dtype in [("f16", "f2"), ("f32", "f4"), ("f64", "f8")]:
        save_file({"keys": keys.astype(dtype)}, FOLDER / f"keys-{name}.safetensors")
    save_file({"keys": keys.astype(ml_dtypes.bfloat16)}, FOLDER / "keys-bf16.safetensors")

    np.save(FOLDER / "cache.npy", cache.astype("f4"))
    np.save(FOLDER / "cache-fortran.npy", np.asfortranarray(cache.astype("f2")))
    np.savez_compressed(FOLDER / "model.npz", embedding=keys, cache=cache)
    tensors = {"embedding": keys, "cache": cache, "mlp": keys.T.copy(), "bias": keys[0]}
    save_file(tensors, FOLDER / "model.safetensors", metadata={"format": "np"})
    np.save(FOLDER / "halves.npy", np.array([[6e-8, -3e-5], [65504, 1 / 3]], dtype="f2"))


def write_text(keys: Array) -> None:
    """Files named words-* hold the keys with labels."""
    np.savetxt(FOLDER / "keys-savetxt.txt", keys, header="My keys\nseed 3, dim 4")
    np.savetxt(FOLDER / "keys-savetxt.csv", keys, delimiter=",", header="a,b,c,d")
    np.savetxt(FOLDER / "whole-savetxt.txt", 16 * keys, fmt="%4d")
    (FOLDER / "keys-dumps.json").write_text(json.dumps(keys.tolist(), indent=1))

    table = pd.DataFrame(keys)
    table.to_csv(FOLDER / "keys-pandas.csv")
    table.to_csv(FOLDER / "keys-no-index.csv", index=False)
    table.to_csv(FOLDER / "keys-no-header.csv", header=False)
    table.add_prefix("V").to_csv(FOLDER / "keys-short-header.csv", index_label=False)
    table.to_csv(FOLDER / "keys-german.csv", sep=";", decimal=",", encoding="utf-8-sig")
    table.to_json(FOLDER / "keys-values.json", orient="values")
    pd.read_csv(FOLDER / "keys-pandas.csv").to_csv(FOLDER / "keys-saved-twice.csv")
    (16 * table).astype(int).to_csv(FOLDER / "whole-pandas.csv")
    (16 * table).astype(int).to_csv(FOLDER / "whole-no-index.csv", index=False)

    named = pd.DataFrame(keys, index=pd.Index(WORDS))
    named.to_csv(FOLDER / "words-pandas.csv")
    named.to_csv(FOLDER / "words-windows.csv", encoding="utf-8-sig", lineterminator="\r\n")
    named.to_csv(FOLDER / "bad-code-page.csv", encoding="cp1252", lineterminator="\r\n")
    named.to_csv(FOLDER / "words-utf16.tsv", sep="\t", encoding="utf-16")
    table.assign(word=WORDS).to_csv(FOLDER / "words-last.csv")
    pd.DataFrame({"word": WORDS, "vector": keys.tolist()}).to_csv(FOLDER / "words-lists.csv")
    lines = [" ".join([word, *map(str, key)]) for word, key in zip(WORDS, keys, strict=True)]
    (FOLDER / "words-glove.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    counted = [f"{len(keys)} {keys.shape[1]}", *(f"{line} " for line in lines)]
    (FOLDER / "words-fasttext.vec").write_text("\n".join(counted) + "\n", encoding="utf-8")
    (FOLDER / "labels.txt").write_text("\n".join(WORDS) + "\n", encoding="utf-8")


def write_containers(keys: Array) -> None:
    named = pd.DataFrame({"word": WORDS, "ids": [[7, 8, 9]] * len(WORDS), "vector": keys.tolist()})
    for codec in ["snappy", "gzip", "zstd", "brotli", "lz4"]:
        named.to_parquet(FOLDER / f"words-{codec}.parquet", compression=codec, row_group_size=5)
    pd.DataFrame(keys).add_prefix("e").assign(year=2020).to_parquet(FOLDER / "keys-wide.parquet")
    fixed = pa.FixedSizeListArray.from_arrays(pa.array(keys.astype("f2").ravel()), keys.shape[1])
    pq.write_table(
        pa.table({"embedding": fixed}),
        FOLDER / "keys-fixed-halves.parquet",
        data_page_version="2.0",
        compression="none",
    )
    for orient in ["records", "split", "columns", "index", "table"]:
        named.to_json(FOLDER / f"words-{orient}.json", orient=orient)
    gzipped = {"method": "gzip", "mtime": 0}
    named.to_json(
        FOLDER / "words-lines.jsonl.gz", orient="records", lines=True, compression=gzipped
    )


def write_unusable(keys: Array) -> None:
    holed = keys.copy()
    holed[7, 2] = np.nan
    np.save(FOLDER / "bad-nan.npy", np.asfortranarray(holed))
    pd.DataFrame(holed).to_csv(FOLDER / "bad-nan.csv")
    (FOLDER / "bad-nan.json").write_text(json.dumps(holed.tolist()))
    np.save(FOLDER / "bad-complex.npy", keys + 1j)
    np.savetxt(FOLDER / "bad-complex.txt", keys + 1j, fmt="%.2f")
    np.save(FOLDER / "bad-one-key.npy", keys[0])
    np.save(FOLDER / "bad-object.npy", keys.astype(object))
    np.save(FOLDER / "bad-records.npy", pd.DataFrame(keys).to_records())
    (FOLDER / "bad-pickle.bin").write_bytes(pickle.dumps(keys))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(7)
    # Sixteenths are exact in every type, so all formats must give the very same numbers.
    keys = random.integers(-60, 61, (len(WORDS), 4)) / 16
    cache = random.integers(-60, 61, (2, 3, 10, 4)) / 16
    many = np.round(random.normal(4, 25, (2, 4096, 12)) / np.arange(1, 13) ** 0.3).clip(-127, 127)
    write_arrays(keys, cache)
    write_text(keys)
    write_containers(keys)
    write_unusable(keys)
    np.save(FOLDER / "many.npy", many.astype("i1"))
    expected = {
        "words": WORDS,
        "keys": keys.tolist(),
        "cache": cache.tolist(),
        "halves": np.load(FOLDER / "halves.npy").tolist(),
        "ratios": {
            "keys": ratios(keys),
            "cache": [ratios(head) for layer in cache for head in layer],
            "first4096": ratios(many[0]),
            "all8192": ratios(many.reshape(-1, 12)),
        },
        "errorsOf1024Queries": sampling_errors(many.reshape(-1, 12), 1024),
    }
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
