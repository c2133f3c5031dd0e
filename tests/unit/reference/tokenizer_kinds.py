"""Writes tokenizer_kinds.json: small tokenizers of each accepted kind, and what Hugging Face's own
code makes of some awkward texts with them.

    pip install tokenizers
    python tests/unit/reference/tokenizer_kinds.py
    npx prettier --write tests/unit/reference/tokenizer_kinds.json
"""

import json
from pathlib import Path
from typing import Any

import tokenizers

Json = dict[str, Any]

TEXTS = [
    "In 1990 the capital was",
    " the  two   spaces,\ta tab \n\nlines\r\n \n  ",
    "I'm, they'll, DON'T, x'Sx, x'\u017fx, it\u2019s",
    "3.14159 1,000 x2y a 1  2 ٣٤ ½² Ⅻ",
    "Улан 乌兰 巴 ΟΣ ते \U0001f469\u200d\U0001f467",
    "caf\u00e9 cafe\u0301 \u0130s \ufb01ne a_b camelCase",
    "\ufeffa \ufeff  \ufeff no\u00a0break \u0085 x \u0085\u0085y",
    "t\x04he \x00 .\x04. \u2603\u2603 \u2603 \ufffd",
    "<s>the</s> the <s> <tool> the<tool>x<s>a b c<",
    "the-end--of it-, a.b...(c) $1 Ġ ▁ ▁▁the",
    "__proto__ aaaaaaa    !!!",
    "",
]
# These go on from other text. The last few would merge with a letter before them.
FOLLOWING = [" the capital", "\n\nthe 1990", ", the", "s the", "pital", "b"]
# No tokenizer learns these, so each must deal with characters that it does not know.
UNSEEN = str.maketrans("", "", "\x04\u2603\ufeff")
CORPUS = [text.translate(UNSEEN) for text in TEXTS]

CONTRACTIONS = "(?i:'s|'t|'re|'ve|'m|'ll|'d)"
SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
QWEN = CONTRACTIONS + r"|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + SPACES
LLAMA3 = QWEN.replace(r"|\p{N}|", r"|\p{N}{1,3}|")
UPPER, LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
BY_CASE = (
    rf"[^\r\n\p{{L}}\p{{N}}]?(?:{UPPER}*{LOWER}+|{UPPER}+{LOWER}*){CONTRACTIONS}?"
    rf"|\d{{2}}|\.\.|\s+$| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{SPACES}"
)


def step(kind: str, **settings: object) -> Json:
    return {"type": kind, **settings}


def byte_level(prefix: bool = False, regex: bool = True) -> Json:
    return step("ByteLevel", add_prefix_space=prefix, trim_offsets=True, use_regex=regex)


def metaspace(scheme: str, split: bool) -> Json:
    return step("Metaspace", replacement="▁", prepend_scheme=scheme, split=split)


def split(behavior: str, invert: bool = False, **pattern: str) -> Json:
    return step("Split", pattern=pattern, behavior=behavior, invert=invert)


def replace(content: str, **pattern: str) -> Json:
    return step("Replace", pattern=pattern, content=content)


def bpe(**settings: object) -> Json:
    off = {"fuse_unk": False, "byte_fallback": False, "ignore_merges": False}
    return step("BPE", **{"dropout": None, "unk_token": None, **off, **settings})


START = step(
    "TemplateProcessing",
    single=[{"SpecialToken": {"id": "<s>", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}],
    pair=[{"Sequence": {"id": "A", "type_id": 0}}, {"Sequence": {"id": "B", "type_id": 1}}],
    special_tokens={"<s>": {"id": "<s>", "ids": [1], "tokens": ["<s>"]}},
)
UNKNOWN = bpe(unk_token="<unk>")
UNIGRAM = step("Unigram", unk_id=0, byte_fallback=False)
BYTES = {"decoder": [byte_level(True)]}
LLAMA2 = {
    "model": bpe(unk_token="<unk>", fuse_unk=True, byte_fallback=True),
    "post_processor": [START],
    "decoder": [
        replace(" ", String="▁"),
        step("ByteFallback"),
        step("Fuse"),
        step("Strip", content=" ", start=1, stop=0),
    ],
}
LLAMA2_SPACES = [step("Prepend", prepend="▁"), replace("▁", String=" ")]
OLD_METASPACE = step("Metaspace", replacement="▁", str_rep="▁", add_prefix_space=True)

KINDS: dict[str, Json] = {
    "GPT-2": {
        "pre_tokenizer": [step("ByteLevel", add_prefix_space=False, trim_offsets=True)],
        "model": {"continuing_subword_prefix": "", "end_of_word_suffix": "", "unk_token": None},
        "post_processor": [byte_level(True)],
        "normalized": True,
        **BYTES,
    },
    "SmolLM2": {"pre_tokenizer": [step("Digits", individual_digits=True), byte_level()], **BYTES},
    "Qwen": {
        "normalizer": [step("NFC")],
        "pre_tokenizer": [split("Isolated", Regex=QWEN), byte_level(regex=False)],
        "post_processor": [byte_level(regex=False)],
        "decoder": [byte_level(regex=False)],
    },
    "Llama 3": {
        "pre_tokenizer": [split("Isolated", Regex=LLAMA3), byte_level(regex=False)],
        "model": bpe(ignore_merges=True),
        "post_processor": [byte_level(True), START],
        **BYTES,
    },
    "Llama 2": {"normalizer": LLAMA2_SPACES, **LLAMA2},
    "Llama 2 with normalized tokens": {"normalizer": LLAMA2_SPACES, "normalized": True, **LLAMA2},
    "Llama 2 with Metaspace": {"pre_tokenizer": [metaspace("first", False)], **LLAMA2},
    "words by case": {
        "normalizer": [step("NFKC")],
        "pre_tokenizer": [split("Removed", True, Regex=BY_CASE), byte_level(regex=False)],
        **BYTES,
    },
    "a space before each part": {
        "pre_tokenizer": [
            step("Punctuation", behavior="Contiguous"),
            byte_level(True),
            step("Digits", individual_digits=False),
        ],
        **BYTES,
    },
    "Unigram with ByteLevel": {
        "pre_tokenizer": [byte_level()],
        "model": {**UNIGRAM, "unk_id": None},
        **BYTES,
    },
    "Unigram with an old Metaspace": {
        "normalizer": [step("NFKD"), replace(" ", Regex=" {2,}")],
        "pre_tokenizer": [step("WhitespaceSplit"), OLD_METASPACE],
        "model": UNIGRAM,
        "decoder": [OLD_METASPACE],
    },
    "Metaspace that splits": {
        "pre_tokenizer": [metaspace("always", True)],
        "model": UNKNOWN,
        "decoder": [metaspace("always", True)],
    },
    "Metaspace without an unknown token": {
        "pre_tokenizer": [metaspace("never", False)],
        "decoder": [metaspace("never", False)],
    },
    "Metaspace before a split": {
        "pre_tokenizer": [metaspace("first", True), split("Isolated", True, String=".")],
        "model": UNKNOWN,
        "decoder": [metaspace("first", True)],
    },
    "marks that merge": {
        "pre_tokenizer": [
            split("MergedWithNext", String=" "),
            split("MergedWithPrevious", String="-"),
            split("Removed", String=".."),
        ],
        "model": UNKNOWN,
    },
    "Whitespace": {
        "normalizer": [step("NFD"), step("Lowercase")],
        "pre_tokenizer": [step("Whitespace")],
        "model": bpe(unk_token="<unk>", fuse_unk=True),
    },
    "WordLevel": {
        "pre_tokenizer": [step("WhitespaceSplit")],
        "model": step("WordLevel", unk_token="<unk>"),
    },
}
LISTS = {
    "normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}
SPECIAL = ["<unk>", "<s>", "</s>"]


def load(file: Json) -> Any:
    return tokenizers.Tokenizer.from_str(json.dumps(file))


def spelled(file: Json, texts: list[str]) -> list[list[str]]:
    """Each text's words, as the model meets them."""
    empty = load({**file, "model": bpe(vocab={}, merges=[])})
    if empty.normalizer:
        texts = [empty.normalizer.normalize_str(text) for text in texts]
    if not empty.pre_tokenizer:
        return [[text] for text in texts]
    return [[word for word, _ in empty.pre_tokenizer.pre_tokenize_str(text)] for text in texts]


def learn_merges(texts: list[str]) -> list[tuple[str, str]]:
    """Joins every pair of neighbours, even across words, so that a wrong cut changes the ids."""
    pairs = [pair for text in texts for pair in zip(text, text[1:], strict=False)]
    longer = [("th", "e"), ("19", "90"), ("19", "9"), ("aa", "aa")]
    return list(dict.fromkeys([("t", "h"), ("9", "0"), *pairs, *longer]))


def learn(model: Json, texts: list[list[str]]) -> Json:
    """Hugging Face's trainers break ties at random, and would change the file at each run."""
    words = [word for text in texts for word in text]
    if model.get("type") == "WordLevel":
        tokens = [*SPECIAL, *(word for word in words if word != "a")]
        return {**model, "vocab": {token: i for i, token in enumerate(dict.fromkeys(tokens))}}
    merges = learn_merges(["".join(text) for text in texts])
    tokens = [*SPECIAL, *(part for pair in merges for part in (*pair, "".join(pair)))]
    if model.get("byte_fallback"):
        tokens += [f"<0x{byte:02X}>" for byte in range(256)]
    if model.get("ignore_merges"):
        tokens += words[:8]
    if model.get("unk_id", 0) is None:
        tokens += sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    tokens = list(dict.fromkeys([*tokens, "Z"]))
    if model.get("type") == "Unigram":
        return {**model, "vocab": [[token, -2 - i % 7 / 4] for i, token in enumerate(tokens)]}
    # The older way to write a merge cannot hold a space.
    written = merges if " " in tokens else [" ".join(pair) for pair in merges]
    return {**model, "vocab": {token: i for i, token in enumerate(tokens)}, "merges": written}


def build(kind: Json) -> Json:
    file: Json = {"version": "1.0", "added_tokens": []}
    for stage, key in LISTS.items():
        steps = kind.get(stage, [None])
        file[stage] = steps[0] if len(steps) == 1 else step("Sequence", **{key: steps})
    file["model"] = learn(kind.get("model", bpe()), spelled(file, CORPUS))
    tokenizer = load(file)
    normalized = kind.get("normalized", False)
    tokenizer.add_special_tokens([tokenizers.AddedToken(t, normalized=normalized) for t in SPECIAL])
    tokenizer.add_tokens([tokenizers.AddedToken("<tool>", normalized=False)])
    # The second overlaps "<s>", which is sought first unless it is normalized too.
    marks_first = '"first"' in json.dumps(file["pre_tokenizer"])
    tokenizer.add_tokens(["b c"] if marks_first else ["b c", "x<"])
    return {**file, "added_tokens": json.loads(tokenizer.to_str())["added_tokens"]}


def describe(file: Json, texts: list[str]) -> Json:
    tokenizer = load(file)
    lead = tokenizer.encode("a", add_special_tokens=False).ids

    def added_text(ids: list[int]) -> str:
        """What the ids add to an earlier text, so with the space that a text's start loses."""
        before, after = (tokenizer.decode(lead + x, skip_special_tokens=False) for x in ([], ids))
        return str(after[len(before) :])

    def following(text: str) -> list[int]:
        """No tokenizer here merges "Z" with anything, but WordLevel reads only whole words."""
        before = "" if file["model"].get("type") == "WordLevel" else "Z"
        start, whole = (tokenizer.encode(x).ids for x in (before, before + text))
        assert whole[: len(start)] == start
        return list(whole[len(start) :])

    encoded = [tokenizer.encode(text).ids for text in texts]
    return {
        "file": json.dumps(file, ensure_ascii=False, separators=(",", ":")),
        "ids": [" ".join(map(str, ids)) for ids in encoded],
        "decoded": [added_text(ids) for ids in encoded],
        "following": [" ".join(map(str, following(text))) for text in FOLLOWING],
    }


def ties() -> Json:
    """A run of one letter has many equally likely cuts, and rounding chooses among them."""
    vocab = [["a", -6.2], ["aa", -4.7], ["aaa", -6], ["b", -9]]
    vocab += [["bb", -7.3056808205821175], ["bbb", -4.944001065815915]]
    file: Json = {"added_tokens": [], **dict.fromkeys(LISTS), "model": step("Unigram", vocab=vocab)}
    texts = [letter * length for letter in "ab" for length in (10, 11, 13, 14)]
    return {"file": file, "texts": texts, "ids": [load(file).encode(text).ids for text in texts]}


def main() -> None:
    reference = {
        "madeWith": {"tokenizers": tokenizers.__version__},
        "texts": TEXTS,
        "following": FOLLOWING,
        "ties": ties(),
        "kinds": [{"name": name, **describe(build(kind), TEXTS)} for name, kind in KINDS.items()],
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(reference, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
