/** The model that the article is about. scripts/model/pin.ts writes its pins. */
import type { ModelInfo, Manifest } from "./manifest.ts";
import pins from "./pins.json" with { type: "json" };

export const DEFAULT_ABOUT: ModelInfo = {
  name: "HuggingFaceTB/SmolLM2-135M",
  revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
  licence: "apache-2.0",
  credit:
    "SmolLM2 is by Loubna Ben Allal, Anton Lozhkov, Elie Bakouch and others at Hugging Face " +
    "(arXiv 2502.02737), from https://huggingface.co/HuggingFaceTB/SmolLM2-135M",
};

/** Packing is deterministic, so what a download must pack into is known beforehand. */
export const DEFAULT_MODEL: Manifest = pins.manifest;

/** Tells a copy of the checkpoint, which is then packed in the same way. */
export const DEFAULT_WEIGHTS: string = pins.weights;

/** The size of the checkpoint on the hub. */
export const DEFAULT_BYTES: number = pins.checkpointBytes;
