/** `#programs` where one file holds everything: the engine as a single module. */
import { GZIPPED_WASM_BASE64 } from "#generated/wasm.ts";
import { Program } from "./program.ts";

export const ENGINE = new Program("engine", () => Promise.resolve(GZIPPED_WASM_BASE64));

export const programFor: (binding: string) => Program = () => ENGINE;
