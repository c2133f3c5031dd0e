"""Writes a tiny random checkpoint of each family, and families.json: what transformers makes of it.

Run it from the repository's root, after a build, with torch, transformers and peft installed.
"""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import peft
import torch
import transformers

FIXTURES = Path("tests/fixtures/families")
TOKENS = [(37 * i * i + 11 * i + 5) % 259 for i in range(70)]
POSITIONS = [0, 1, 69]

SIZES = {"vocab_size": 260, "bos_token_id": 259, "eos_token_id": 259}
ROTARY = {
    **SIZES,
    "hidden_size": 28,
    "intermediate_size": 44,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 16,
    "max_position_embeddings": 128,
}
# Its eight frequencies fall on both sides of the two bounds, and between them.
SCALED = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
CONFIGS = {
    "llama3": transformers.LlamaConfig(**ROTARY, rope_parameters=SCALED),
    "qwen2": transformers.Qwen2Config(**ROTARY, tie_word_embeddings=True),
    "qwen3": transformers.Qwen3Config(**ROTARY, tie_word_embeddings=True),
    "gpt2": transformers.GPT2Config(
        **SIZES, n_embd=32, n_inner=44, n_layer=3, n_head=2, n_positions=128
    ),
}

WRITE_ADAPTER = """
import { writeFileSync } from "node:fs";
import { openFamily, someEdit } from "./tests/unit/tiny-families.ts";
const [family, folder] = process.argv.slice(1);
const model = await openFamily(family);
for (const [name, bytes] of Object.entries(await model.adapter([await someEdit(model)])))
  writeFileSync(`${folder}/${name}`, bytes);
"""


def randomise(model: torch.nn.Module) -> None:
    """Eight bits hold every matrix exactly, so any difference is in the arithmetic."""
    for name, tensor in model.named_parameters():
        levels = torch.randint(-127, 128, tensor.shape).float()
        if tensor.dim() == 1:
            tensor.copy_(levels / 256 if name.endswith("bias") else 1 + levels // 4 / 64)
            continue
        (levels[0] if ".c_" in name else levels[:, 0]).fill_(127)
        tensor.copy_(levels / 512)


def rounded(numbers: torch.Tensor) -> list[float]:
    return [float(f"{number:.5g}") for number in numbers.tolist()]


def activations(model: torch.nn.Module) -> list[dict[str, object]]:
    gpt2 = hasattr(model, "transformer")
    parts = {"attention": "attn" if gpt2 else "self_attn", "mlp": "mlp", "stream": ""}
    sites: list[dict[str, object]] = []

    def note(activation: str, layer: int) -> Callable[[object, object, torch.Tensor], None]:
        def hook(_: object, __: object, output: torch.Tensor) -> None:
            rows = (output[0] if isinstance(output, tuple) else output)[0]
            for token in POSITIONS:
                site = {"activation": activation, "layer": layer, "token": token}
                sites.append({**site, "values": rounded(rows[token])})

        return hook

    layers = list(model.get_submodule("transformer.h" if gpt2 else "model.layers").children())
    hooks = [
        layer.get_submodule(path).register_forward_hook(note(activation, i))
        for i, layer in enumerate(layers)
        for activation, path in parts.items()
    ]
    note("logits", len(layers) - 1)(None, None, model(torch.tensor([TOKENS])).logits)
    for handle in hooks:
        handle.remove()
    return sites


def with_adapter(family: str, model: transformers.PreTrainedModel) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        node = ["node", "--import", "tsx", "--input-type=module", "-e", WRITE_ADAPTER]
        subprocess.run([*node, family, folder], check=True)
        config = json.loads(Path(folder, "adapter_config.json").read_text())
        weights = hashlib.sha256(Path(folder, "adapter_model.safetensors").read_bytes())
        logits = peft.PeftModel.from_pretrained(model, folder)(torch.tensor([TOKENS])).logits
    return {"config": config, "sha256": weights.hexdigest(), "logits": rounded(logits[0, -1])}


def main() -> None:
    torch.set_grad_enabled(False)
    torch.manual_seed(0)
    families = {}
    for family, config in CONFIGS.items():
        made = transformers.AutoModelForCausalLM.from_config(config)
        randomise(made)
        made.to(torch.bfloat16).save_pretrained(FIXTURES / family)
        model = transformers.AutoModelForCausalLM.from_pretrained(
            FIXTURES / family, dtype=torch.float32
        )
        families[family] = {"sites": activations(model), "adapter": with_adapter(family, model)}
    reference = {
        "madeWith": {each.__name__: each.__version__ for each in (torch, transformers, peft)},
        "tokens": TOKENS,
        "families": families,
    }
    Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
