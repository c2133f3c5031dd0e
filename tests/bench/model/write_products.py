"""Writes an ONNX graph of a checkpoint's weight products alone, and prints what it must give.

Products that share an input are fused. Each takes a constant input and gives up only its last row,
so that nothing large is copied out. The vocabulary's product is for one token, as in a real read.
"""

import json
import sys

import numpy as np
import onnx
from checkpoint import read_json, read_tensors
from onnx import TensorProto, helper, numpy_helper

PRODUCTS = [
    ("stream", ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"]),
    ("stream", ["self_attn.o_proj"]),
    ("stream", ["mlp.gate_proj", "mlp.up_proj"]),
    ("units", ["mlp.down_proj"]),
]


def main(folder: str, path: str) -> None:
    config = read_json(folder, "config.json")
    tensors = read_tensors(folder)
    products = [
        (source, np.concatenate([tensors[f"model.layers.{layer}.{n}.weight"] for n in names]))
        for layer in range(config["num_hidden_layers"])
        for source, names in PRODUCTS
    ]
    products.append(("last", tensors["model.embed_tokens.weight"]))

    nodes = [helper.make_node("Gather", ["stream", "end"], ["last"])]
    constants = [numpy_helper.from_array(np.array([-1]), "end")]
    for i, (source, weights) in enumerate(products):
        constants.append(numpy_helper.from_array(weights.T, f"weights{i}"))
        nodes.append(helper.make_node("MatMul", [source, f"weights{i}"], [f"product{i}"]))
        nodes.append(helper.make_node("Gather", [f"product{i}", "end"], [f"row{i}"]))
    nodes.append(
        helper.make_node("Concat", [f"row{i}" for i in range(len(products))], ["rows"], axis=1)
    )
    widths = {"stream": config["hidden_size"], "units": config["intermediate_size"]}
    graph = helper.make_graph(
        nodes,
        "products",
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, ["tokens", width])
            for name, width in widths.items()
        ],
        [helper.make_tensor_value_info("rows", TensorProto.FLOAT, [1, "outputs"])],
        constants,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, path)

    # With inputs of 1, an output is the sum of a row of weights.
    total = sum(float(np.abs(weights.sum(axis=1)).sum()) for _, weights in products)
    print(json.dumps({"widths": widths, "total": total}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
