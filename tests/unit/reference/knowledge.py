"""Writes knowledge.json: the lens, the heads' weights and the count of towns, in transformers.

    pip install torch transformers
    python tests/unit/reference/knowledge.py

It takes about ten minutes, and shares only the list of towns with the engine.
"""

import copy
import json
import math
import statistics
from pathlib import Path
from typing import Any

import torch
import transformers

MODELS = {
    "gpt2": ("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"),
    "smollm2-135m": ("HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"),
    "smollm2-360m": ("HuggingFaceTB/SmolLM2-360M", "f8027fd0eaeea54caa13c31d31b9fdc459c38b49"),
}
PROMPTS = ["The capital of Kenya is the city of", "Marie Curie was born in Warsaw, and she spoke"]
OPENING = "Lyon, France; Denver, USA; Osaka, Japan;"
FAINTEST = 0.005
WORLD = json.loads((Path(__file__).parents[3] / "web/kit/world/world.json").read_text())


def lens(model: Any, ids: torch.Tensor) -> torch.Tensor:
    out = model(ids, output_hidden_states=True)
    # The last hidden state has been through the norm already.
    scores = [model.lm_head(model.model.norm(state[0])) for state in out.hidden_states[1:-1]]
    return torch.stack([*scores, out.logits[0]]).softmax(-1)


def in_eight_bits(model: Any) -> Any:
    """A copy with each row's weights rounded, which shows how much of an error is rounding."""
    rounded = copy.deepcopy(model)
    for matrix in (one for one in rounded.parameters() if one.dim() == 2):
        step = matrix.abs().amax(1, keepdim=True) / 127
        matrix.copy_((matrix / step).round() * step)
    return rounded


def inside(model: Any, tokenizer: Any, prompt: str) -> dict[str, Any]:
    ids = tokenizer(prompt, return_tensors="pt").input_ids
    best = lens(model, ids).topk(3)
    found = {
        "exact": best.values,
        "rounded": lens(in_eight_bits(model), ids).gather(2, best.indices),
        "weights": torch.stack(model(ids, output_attentions=True).attentions)[:, 0, :, -1],
    }
    lists = {name: one.double().round(decimals=3).tolist() for name, one in found.items()}
    return {"prompt": prompt, "ids": best.indices.tolist(), **lists}


class Asker:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.opening = model(torch.tensor([self.encode(OPENING)])).past_key_values
        self.names = [
            (country, self.encode(f" {name}"))
            for country, (names, _, _) in enumerate(WORLD["countries"])
            for name in names
        ]

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer(text).input_ids)

    def after(self, texts: list[list[int]]) -> torch.Tensor:
        """The probabilities of the next token, at every token of each text."""
        longest = max(map(len, texts))
        cache = copy.deepcopy(self.opening)
        cache.batch_repeat_interleave(len(texts))
        ids = torch.tensor([text + [0] * (longest - len(text)) for text in texts])
        scores: torch.Tensor = self.model(ids, past_key_values=cache).logits
        return scores.softmax(-1)

    def place(self, towns: list[tuple[str, int]]) -> list[tuple[int, float]]:
        """Each town's likeliest country, and the probability of its own."""
        prompts = [self.encode(f" {name},") for name, _ in towns]
        found: list[list[tuple[float, int]]] = []
        longer = []
        for i, next_token in enumerate(self.after(prompts)):
            starts = next_token[len(prompts[i]) - 1, [ids[0] for _, ids in self.names]].tolist()
            pairs = list(zip(starts, self.names, strict=True))
            found.append([(start, country) for start, (country, ids) in pairs if len(ids) == 1])
            bar = max(FAINTEST, max(found[i])[0])
            longer += [
                (i, country, ids)
                for start, (country, ids) in pairs
                if len(ids) > 1 and (start >= bar or country == towns[i][1])
            ]
        for first in range(0, len(longer), 32):
            some = longer[first : first + 32]
            rows = self.after([prompts[i] + ids[:-1] for i, _, ids in some])
            for row, (i, country, ids) in zip(rows, some, strict=True):
                chances = [float(row[len(prompts[i]) - 1 + k, one]) for k, one in enumerate(ids)]
                found[i].append((math.prod(chances), country))
        return [
            (
                max(names)[1] if max(names)[0] >= FAINTEST else -1,
                sum(p for p, c in names if c == own),
            )
            for names, (_, own) in zip(found, towns, strict=True)
        ]

    def scores(self, towns: list[tuple[str, int]]) -> tuple[list[int], list[float], list[float]]:
        placed = [one for i in range(0, len(towns), 32) for one in self.place(towns[i : i + 32])]
        right = [float(said == own) for (said, _), (_, own) in zip(placed, towns, strict=True)]
        return [said for said, _ in placed], right, [math.log2(truth) for _, truth in placed]


def census(asker: Asker) -> dict[str, Any]:
    said, shares, most = [], [], math.inf
    totals = {"towns": [0.0, 0.0], "bits": [0.0, 0.0]}
    for band in WORLD["bands"]:
        rows = [row for row in WORLD["towns"] if band["least"] <= row[2] < most]
        most, size = band["least"], band["towns"]
        answers, *real = asker.scores([(row[0], row[1]) for row in rows])
        _, *invented = asker.scores([(row[5], row[1]) for row in rows if row[5]])
        said += answers
        shares.append([statistics.mean(real[0]), statistics.mean(invented[0])])
        if band["least"] < 100_000:
            continue
        for total, own, other in zip(totals.values(), real, invented, strict=True):
            total[0] += size * (statistics.mean(own) - statistics.mean(other))
            total[1] += size * (size - len(own)) * statistics.variance(own) / len(own)
            total[1] += size**2 * statistics.variance(other) / len(other)
    known = {name: [value, 1.96 * math.sqrt(spread)] for name, (value, spread) in totals.items()}
    return {"said": said, "shares": shares, "known": known}


def main() -> None:
    reference: dict[str, Any] = {
        "madeWith": {each.__name__: each.__version__ for each in (torch, transformers)},
        "census": {},
    }
    for name, (source, revision) in MODELS.items():
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, revision=revision)
        model = transformers.AutoModelForCausalLM.from_pretrained(
            source, revision=revision, dtype=torch.float32, attn_implementation="eager"
        )
        with torch.no_grad():
            if name == "smollm2-135m":
                reference["inside"] = [inside(model, tokenizer, prompt) for prompt in PROMPTS]
            reference["census"][name] = census(Asker(model, tokenizer))
    text = json.dumps(reference, separators=(",", ":"))
    Path(__file__).with_suffix(".json").write_text(text + "\n")


if __name__ == "__main__":
    main()
