"""Writes what Hugging Face's own code makes of three real models, in single precision.

pip install torch transformers
python tests/unit/reference/model.py [FILE...]
"""

import base64
import json
import sys
from pathlib import Path

import numpy as np
import tokenizers
import torch
import transformers

MODELS = {
    "model.json": ("HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"),
    "model-360m.json": ("HuggingFaceTB/SmolLM2-360M", "f8027fd0eaeea54caa13c31d31b9fdc459c38b49"),
    "model-gpt2.json": ("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"),
}
NOVEL = Path(__file__).parents[3] / "scripts" / "gpt2" / "tom-sawyer.txt"
NOVEL_TOKENS = 256

# A whole distribution is 200 KB. The likeliest tokens are kept, and the rest are sampled.
LIKELIEST = 64
SAMPLED = 64

MIXED = """The capital of Mongolia is the city of Ulaanbaatar. Water boils at 100 degrees Celsius.

def mean(values):
    total = 0
    for value in values:
        total += value
    return total / len(values)

La capitale de la France est Paris. 12 + 30 = 42, and 7 × 8 = 56.
Q: Who wrote Hamlet?
A: William Shakespeare wrote it, around the year 1600."""

# A text's first token is where 8-bit weights do worst, so some are tried alone.
FIRST_WORDS = ["The", "When", "I", "def", "A", "Mon", "It", "1", "In", "What", "Hello", "Paris"]

AWKWARD = [
    "The capital of Mongolia is the city of",
    " leading space, trailing space ",
    "two  spaces,   three,\ta tab\t\tand two",
    "\n\nlines\r\nend\rin many ways\n \n  \n",
    "   ",
    "I'm, they'll, DON'T, it’s, 'quoted', rock'n'roll, x'S",
    "3.14159 1,000,000 2026-12-25 x2y 1e-5 a 1  2",
    "Other digits: ٣٤٥ ½ ² Ⅻ ①② １２３ ४२",
    "Улаанбаатар ᠤᠯᠠᠭᠠᠨᠪᠠᠭᠠᠲᠤᠷ 乌兰巴托 ウランバートル 울란바토르",
    "مرحبا بالعالم שלום สวัสดีครับ नमस्ते",
    "caf\u00e9 cafe\u0301 Stra\u00dfe \u0130stanbul \ufb01ne Z\u0351\u036balgo",
    "\U0001f642 \U0001f469\u200d\U0001f469\u200d\U0001f467 \U0001f1f2\U0001f1f3 \U0001d518",
    "no\u00a0break thin\u2009space zero\u200bwidth wide\u3000space line\u2028end",
    "\ufeffa mark \ufeff inside,  \ufeff  and next \u0085 line  \u0085\u0085x",
    "controls \x00 \x01 \x04\x06 \x13\x14 \x1b[31m \x1c \x1d\x1f \x7f end",
    "\x04",
    "a byte without a token .\x04. '\x04' \x04|",
    "replacement \ufffd, private \ue000, the last \U0010ffff, a far plane \U00050000",
    "<|endoftext|>Start<|im_start|>user <|im_end|> <|endoftext <reponame>",
    '<script>alert("&amp;")</script> https://example.com/a?b=c#d \\n ${x} =SUM(A1)',
    "constructor __proto__ toString hasOwnProperty",
    "a" * 300 + " " + "!" * 70 + " " * 70 + "ab" * 150,
    "Ġ Ċ ĠĠ ▁ are the tokenizer's own spellings",
]


def packed(numbers: np.ndarray, kind: str) -> str:
    return base64.b64encode(numbers.astype(kind).tobytes()).decode()


def describe(ids: list[int], logits: torch.Tensor) -> dict[str, object]:
    """For each position, some next tokens and their log probabilities."""
    logs = logits.double().log_softmax(-1).numpy()
    chosen = []
    for row in logs:
        order = np.argsort(-row, kind="stable")
        tail = order[LIKELIEST:]
        # Evenly spaced in probability, so each stands for an equal share of the tail.
        reached = np.cumsum(np.exp(row[tail]))
        marks = (np.arange(SAMPLED) + 0.5) / SAMPLED * reached[-1]
        chosen.append(np.concatenate([order[:LIKELIEST], tail[np.searchsorted(reached, marks)]]))
    tokens = np.array(chosen)
    return {
        "ids": ids,
        "next": packed(tokens, "<u2"),
        "logs": packed(np.take_along_axis(logs, tokens, -1), "<f4"),
    }


def write(file: str) -> None:
    source, revision = MODELS[file]
    path = transformers.utils.cached_file(source, "tokenizer.json", revision=revision)
    tokenizer = tokenizers.Tokenizer.from_file(path)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        source, revision=revision, dtype=torch.float32
    )
    passages = [
        tokenizer.encode(NOVEL.read_text()).ids[:NOVEL_TOKENS],
        tokenizer.encode(MIXED).ids,
    ]
    with torch.no_grad():
        described = [describe(ids, model(torch.tensor([ids])).logits[0]) for ids in passages]
        starts = [tokenizer.encode(word).ids[:1] for word in FIRST_WORDS]
        alone = [describe(ids, model(torch.tensor([ids])).logits[0]) for ids in starts]
    reference = {
        "model": source,
        "revision": revision,
        "madeWith": {each.__name__: each.__version__ for each in (torch, transformers, tokenizers)},
        "texts": [{"text": text, "ids": tokenizer.encode(text).ids} for text in AWKWARD],
        "likeliest": LIKELIEST,
        "sampled": SAMPLED,
        "passages": described,
        "firstTokens": alone,
    }
    Path(__file__).with_name(file).write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or MODELS:
        write(name)
