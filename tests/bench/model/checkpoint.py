"""Reads a Llama checkpoint in safetensors, for the scripts that convert it for a peer."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Importing it teaches NumPy bfloat16.
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Tensor = NDArray[np.float32]


def read_json(folder: str, name: str) -> Any:
    return json.loads(Path(folder, name).read_text(encoding="utf-8"))


def read_tensors(folder: str) -> dict[str, Tensor]:
    tensors = load_file(Path(folder, "model.safetensors"))
    return {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
