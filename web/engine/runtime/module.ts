import { GZIPPED_WASM_BASE64 } from "#generated/wasm.ts";
import { compile } from "./compile.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The engine's WebAssembly, compiled once and shared by every worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  return (compiled ??= compile(GZIPPED_WASM_BASE64));
}
