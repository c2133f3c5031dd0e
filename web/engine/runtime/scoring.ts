/** The module for given keys, accuracy and the write rules. A first figure loads without it. */
import type { Bindings } from "#generated/scoring/bindings.ts";
import glue from "#generated/scoring/glue.js";
import { GZIPPED_WASM_BASE64 } from "#generated/scoring/wasm.ts";
import type { Engine } from "./engine.ts";
import { Program } from "./program.ts";

export type Scoring = Engine<Bindings>;

export const SCORING = new Program<Bindings>("scoring", glue, GZIPPED_WASM_BASE64);
