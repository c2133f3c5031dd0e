"""Writes noise_trace.json: the causal tracing of Meng and others, on GPT-2, in PyTorch.

    pip install torch transformers
    python tests/unit/reference/noise_trace.py

It shares only its random numbers with the engine. So one draw for each fact is a fair test, and a
quick one.
"""

import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
import transformers

MODEL = "openai-community/gpt2"
REVISION = "607a30d783dfa663caf39e06633721c8d4cfcd7e"
DRAWS = 1

# The part of a layer whose output is copied, and how many layers on each side go with it.
VIEWS = {"stream": ("", 0), "attention": ("attn", 0), "mlp": ("mlp", 2)}

FACTS = [
    ("{} plays the sport of", "LeBron James", "basketball"),
    ("{} plays the sport of", "Tiger Woods", "golf"),
    ("{} plays the sport of", "Roger Federer", "tennis"),
    ("{} is a product of", "The iPhone", "Apple"),
    ("{} is a product of", "Windows Vista", "Microsoft"),
    ("{} is made by", "The PlayStation", "Sony"),
    ("{} was the founder of", "Steve Jobs", "Apple"),
    ("{} is the CEO of", "Mark Zuckerberg", "Facebook"),
    ("{} is the president of", "Vladimir Putin", "Russia"),
    ("{} is the chancellor of", "Angela Merkel", "Germany"),
    ("{} is the capital of", "Tokyo", "Japan"),
    ("{} is the capital of", "Madrid", "Spain"),
    ("People in {} speak", "Mexico", "Spanish"),
    ("People in {} speak", "Quebec", "French"),
    ("They visited {},", "Nairobi", "Kenya"),
    ("They visited {},", "Stockholm", "Sweden"),
    ("They visited {},", "Buenos Aires", "Argentina"),
    ("They visited {},", "Auckland", "New Zealand"),
    ("They visited {},", "Johannesburg", "South Africa"),
    ("They visited {},", "Riyadh", "Saudi Arabia"),
]

Change = Callable[[int, torch.Tensor], None]


def scramble(x: int) -> int:
    x %= 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def normals(draw: int, token: int) -> Iterator[float]:
    """SplitMix64 through the polar method, as in cpp/sampling/random.cpp."""
    step = 0x9E3779B97F4A7C15
    state = scramble(scramble(draw + step) + token)
    while True:
        x, y = (2 * (scramble(state + i * step) >> 11) / 2**53 - 1 for i in (1, 2))
        state += 2 * step
        if 0 < (square := x * x + y * y) < 1:
            yield x * math.sqrt(-2 * math.log(square) / square)


def chances(
    model: torch.nn.Module, inputs: torch.Tensor, answer: list[int], part: str, change: Change
) -> torch.Tensor:
    """Each row's probability of the whole answer. `change` may alter a layer's output."""

    def hook(layer: int) -> Callable[[object, object, torch.Tensor], None]:
        return lambda _, __, out: change(layer, out[0] if isinstance(out, tuple) else out)

    layers = model.get_submodule("transformer.h").children()
    hooks = [one.get_submodule(part).register_forward_hook(hook(i)) for i, one in enumerate(layers)]
    logits: torch.Tensor = model(inputs_embeds=inputs, logits_to_keep=len(answer)).logits
    for handle in hooks:
        handle.remove()
    return logits.softmax(-1)[:, range(len(answer)), answer].prod(-1)


def grid(
    model: torch.nn.Module, view: str, clean: torch.Tensor, noisy: torch.Tensor, answer: list[int]
) -> torch.Tensor:
    part, reach = VIEWS[view]
    states: list[torch.Tensor] = []
    chances(model, clean[None], answer, part, lambda _, out: states.append(out[0].clone()))
    # Row t of a batch has token t restored.
    tokens = torch.arange(len(clean) - len(answer) + 1)
    rows = []
    for middle in range(len(states)):

        def restore(layer: int, out: torch.Tensor, middle: int = middle) -> None:
            if abs(layer - middle) <= reach:
                out[tokens, tokens] = states[layer][tokens]

        rows.append(chances(model, noisy.repeat(len(tokens), 1, 1), answer, part, restore))
    return torch.stack(rows)


def main() -> None:
    torch.set_grad_enabled(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION)
    embedding = model.get_input_embeddings().weight
    deviation = 3 * embedding.std()
    facts = []
    for template, subject, text in FACTS:
        prompt, start = template.format(subject), template.index("{}")
        read = tokenizer(prompt, return_offsets_mapping=True)
        spans = enumerate(read.offset_mapping)
        noised = [i for i, (low, high) in spans if high > start and low < start + len(subject)]
        answer = tokenizer(" " + text).input_ids
        clean = embedding[read.input_ids + answer[:-1]]
        draws = clean.repeat(DRAWS, 1, 1)
        for draw, noisy in enumerate(draws):
            for token in noised:
                stream = normals(draw, token)
                noisy[token] += deviation * torch.tensor([next(stream) for _ in clean[0]])
        restored = {
            view: torch.stack([grid(model, view, clean, noisy, answer) for noisy in draws]).mean(0)
            for view in VIEWS
        }
        fact = {"prompt": prompt, "subject": subject, "answer": text, "noised": noised}
        rounded = {view: one.double().round(decimals=3).tolist() for view, one in restored.items()}
        facts.append({**fact, "restored": rounded})
    reference = {
        "model": MODEL,
        "revision": REVISION,
        "madeWith": {each.__name__: each.__version__ for each in (torch, transformers)},
        "draws": DRAWS,
        "facts": facts,
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
