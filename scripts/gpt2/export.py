"""Runs GPT-2 over a public-domain text and saves the keys of its 144 attention heads.

Writes head-LAYER-HEAD.npy (tokens x 64, float16) and run.json into the given folder, from
which summarise.ts makes the article's data. See docs/internals/engine.md.
"""

import argparse
import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from transformers import AutoTokenizer, GPT2Model

MODEL = "openai-community/gpt2"
REVISION = "607a30d783dfa663caf39e06633721c8d4cfcd7e"
TEXT_FILE = Path(__file__).with_name("tom-sawyer.txt")
TEXT_CREDIT = {
    "title": "The Adventures of Tom Sawyer",
    "author": "Mark Twain",
    "year": 1876,
    "part": "From the start of chapter XIV, with lines joined into paragraphs",
    "source": "Project Gutenberg; produced by David Widger and Jose Menendez",
    "rights": "Public domain",
}
# GPT-2 reads at most 1,024 tokens at once, so 4,096 keys take four passages.
PASSAGES = 4
PASSAGE_TOKENS = 1024
PLACE_TOKENS = 32
# Far above single-precision rounding, far below what a wrong head or scale would give.
ATTENTION_TOLERANCE = 1e-4


@dataclass
class Passage:
    """What one forward pass leaves behind."""

    keys: torch.Tensor  # layers x heads x tokens x 64
    attention_error: float
    habits: dict[str, torch.Tensor]  # each layers x heads
    active_share: torch.Tensor  # one for each layer


def record_output(module: torch.nn.Module, outputs: list[torch.Tensor]) -> None:
    """Appends the module's output for the batch's only passage, every time it runs."""
    module.register_forward_hook(lambda _module, _inputs, output: outputs.append(output[0]))


def attention_weights(queries: torch.Tensor, keys: torch.Tensor) -> torch.Tensor:
    """Causal softmax attention for each head, from heads x tokens x 64 queries and keys."""
    scores = queries @ keys.transpose(1, 2) / math.sqrt(keys.shape[2])
    future = torch.ones(scores.shape[1:], dtype=torch.bool).triu(1)
    return scores.masked_fill(future, -math.inf).softmax(dim=2)


def habit_masks(tokens: torch.Tensor) -> dict[str, torch.Tensor]:
    """Kinds of place a head may look, each as a queries x keys mask."""
    position = torch.arange(len(tokens))
    back = position[:, None] - position[None, :]
    same = tokens[:, None] == tokens[None, :]
    follows_same = same.roll(1, dims=1) & (position > 0)
    return {
        "first": (position == 0) & (back > 0),
        "self": back == 0,
        "previous": back == 1,
        "copy": same & (back > 0),
        "afterCopy": follows_same & (back > 0),
    }


def position_share(keys: torch.Tensor) -> torch.Tensor:
    """For each head, the share of its keys' variance that a token's place in its passage explains.

    A place is a run of PLACE_TOKENS positions, pooled over the passages, so that chance alone
    explains under 1%.
    """
    centred = keys - keys.mean(dim=2, keepdim=True)
    places = centred.unflatten(2, (PASSAGES, -1, PLACE_TOKENS)).mean(dim=(2, 4))
    return places.square().mean(dim=(2, 3)) / centred.square().mean(dim=(2, 3))


class Reader:
    """GPT-2, with hooks on its attention projections and its MLP units."""

    def __init__(self) -> None:
        # Only the eager implementation hands back its attention weights.
        self.model = GPT2Model.from_pretrained(
            MODEL, revision=REVISION, attn_implementation="eager"
        ).eval()
        self.projections: list[torch.Tensor] = []
        self.unit_inputs: list[torch.Tensor] = []
        for block in self.model.h:
            record_output(block.attn.c_attn, self.projections)
            record_output(block.mlp.c_fc, self.unit_inputs)

    def read(self, tokens: torch.Tensor) -> Passage:
        self.projections.clear()
        self.unit_inputs.clear()
        with torch.inference_mode():
            output = self.model(tokens[None], output_attentions=True, use_cache=False)
        weights = [layer[0] for layer in output.attentions]

        keys = []
        error = 0.0
        for projection, expected in zip(self.projections, weights, strict=True):
            # Each token's projection is its queries, keys and values, each split among the heads.
            parts = projection.view(len(tokens), 3, self.model.config.n_head, -1)
            layer_queries, layer_keys, _ = parts.permute(1, 2, 0, 3)
            rebuilt = attention_weights(layer_queries, layer_keys)
            error = max(error, (rebuilt - expected).abs().max().item())
            keys.append(layer_keys)

        habits = {
            name: torch.stack([layer[:, mask].sum(dim=1) / len(tokens) for layer in weights])
            for name, mask in habit_masks(tokens).items()
        }
        # GELU is never exactly 0, but it is positive just where its input is, as ReLU is.
        # GELU is almost never exactly zero, so a unit counts as active where it is positive.
        active = torch.stack([(units > 0).float().mean() for units in self.unit_inputs])
        return Passage(torch.stack(keys), error, habits, active)


def export(folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    text = TEXT_FILE.read_text(encoding="utf-8")
    tokens = tokenizer.encode(text, verbose=False)[: PASSAGES * PASSAGE_TOKENS]
    if len(tokens) < PASSAGES * PASSAGE_TOKENS:
        raise SystemExit(f"{TEXT_FILE.name} has only {len(tokens)} tokens.")

    reader = Reader()
    passages = [reader.read(part) for part in torch.tensor(tokens).split(PASSAGE_TOKENS)]
    error = max(passage.attention_error for passage in passages)
    if not error <= ATTENTION_TOLERANCE:
        raise SystemExit(f"The keys and queries miss the model's attention weights by {error}.")

    keys = torch.cat([passage.keys for passage in passages], dim=2)
    active = torch.stack([passage.active_share for passage in passages]).mean(dim=0)
    run = {
        "model": {"name": MODEL, "revision": REVISION},
        "text": TEXT_CREDIT,
        "passageTokens": PASSAGE_TOKENS,
        "attentionError": error,
        "mlp": {
            "units": reader.unit_inputs[0].shape[1],
            "activeShare": active.mean().item(),
            "activeShareByLayer": active.tolist(),
        },
        "habits": {
            name: torch.stack([passage.habits[name] for passage in passages]).mean(dim=0).tolist()
            for name in passages[0].habits
        },
        "positionShare": position_share(keys).tolist(),
        "tokens": [tokenizer.decode([token]) for token in tokens],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for layer, head in np.ndindex(keys.shape[:2]):
        np.save(folder / f"head-{layer}-{head}.npy", keys[layer, head].half().numpy())
    (folder / "run.json").write_text(json.dumps(run), encoding="utf-8")
    print(f"Saved keys of shape {tuple(keys.shape)}; attention rebuilt to within {error:.1e}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the keys and run.json")
    export(parser.parse_args().folder)
