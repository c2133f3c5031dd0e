/** Installs the peers into the user's cache folder, and converts the checkpoint for them. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE, condaEnvironment } from "../../../scripts/install.ts";
import { run, say } from "../../../scripts/shell.ts";
import { DEFAULT_ABOUT } from "../../../web/engine/model/sources/default-model.ts";
import { VERSIONS as SHARED } from "../keys/peers.ts";

export const VERSIONS = {
  /** The last release found to hold llama.cpp's SIMD kernels for quantised weights. */
  wllama: "2.3.1",
  newestWllama: "3.13.0",
  onnxruntime: SHARED.onnxruntime,
  llamaCpp: "9222",
};

const MODULES = [
  `wllama-best@npm:@wllama/wllama@${VERSIONS.wllama}`,
  `wllama-newest@npm:@wllama/wllama@${VERSIONS.newestWllama}`,
  `onnxruntime-web@${VERSIONS.onnxruntime}`,
];
const WHEELS = [
  `numpy==${SHARED.numpy}`,
  `onnx==${SHARED.onnx}`,
  "gguf==0.19.0",
  "safetensors==0.8.0",
  "huggingface_hub==2.8.0",
];

export const PEERS = join(CACHE, `model-peers-${Object.values(VERSIONS).join("-")}`);
export const GGUF = join(PEERS, "q8_0.gguf");

/** The folder of conda-forge's llama.cpp programs. */
export function condaLlamaCpp(): string {
  return join(condaEnvironment("llama-cpp", [`llama.cpp=${VERSIONS.llamaCpp}=cpu*`]), "bin");
}

function convertCheckpoint(scratch: string): void {
  const [wheels, checkpoint, unquantised] = ["python", "checkpoint", "f32.gguf"].map((name) =>
    join(scratch, name),
  );
  const env = { ...process.env, PYTHONPATH: wheels, PYTHONDONTWRITEBYTECODE: "1" };
  const python = (script: string, ...args: string[]) =>
    execFileSync("python3", [fileURLToPath(new URL(script, import.meta.url)), ...args], { env });

  run("python3", ["-m", "pip", "install", "--target", wheels, ...WHEELS], { quiet: true });
  python("fetch_checkpoint.py", DEFAULT_ABOUT.name, DEFAULT_ABOUT.revision, checkpoint);
  python("write_gguf.py", checkpoint, unquantised);
  run(join(condaLlamaCpp(), "llama-quantize"), [unquantised, GGUF, "Q8_0"], { quiet: true });
  const expected = python("write_products.py", checkpoint, join(PEERS, "products.onnx"));
  writeFileSync(join(PEERS, "products.json"), expected);
}

/** False, after saying why, if they cannot be installed. */
export function installPeers(): boolean {
  if (existsSync(join(PEERS, "products.json"))) return true;
  say(`Installing wllama, onnxruntime-web and their copies of the model in ${PEERS} (once)`);
  const scratch = join(PEERS, "scratch");
  mkdirSync(scratch, { recursive: true });
  try {
    run("npm", ["install", "--ignore-scripts", "--prefix", PEERS, ...MODULES], { quiet: true });
    convertCheckpoint(scratch);
    return true;
  } catch (error) {
    say(`Leaving them out, because ${error.message}`);
    return false;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
