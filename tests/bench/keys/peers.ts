/** Installs the libraries that the benchmark compares with, into the user's cache folder. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE } from "../../../scripts/install.ts";
import { run, say } from "../../../scripts/shell.ts";
import type { Job } from "./job.ts";

export const VERSIONS = { onnxruntime: "1.31.1", numpy: "2.4.6", onnx: "1.24.0" };

export const PEERS = join(CACHE, `peers-${Object.values(VERSIONS).join("-")}`);

const PACKAGES = join(PEERS, "python");
const GRAPH = join(PEERS, "softmax.onnx");

export function python(script: string | URL, ...args: (string | number)[]): string {
  const file = fileURLToPath(new URL(script, import.meta.url));
  const oneThread = { OPENBLAS_NUM_THREADS: "1", VECLIB_MAXIMUM_THREADS: "1" };
  return execFileSync("python3", [file, ...args.map(String)], {
    env: { ...process.env, ...oneThread, PYTHONPATH: PACKAGES },
    encoding: "utf8",
  });
}

/** False, after saying why, if they cannot be installed. */
export function installPeers(): boolean {
  mkdirSync(PEERS, { recursive: true });
  if (existsSync(GRAPH)) return true;
  say(`Installing onnxruntime-web and NumPy in ${PEERS} (once)`);
  try {
    const runtime = `onnxruntime-web@${VERSIONS.onnxruntime}`;
    run("npm", ["install", "--ignore-scripts", "--prefix", PEERS, runtime], { quiet: true });
    const wheels = [`numpy==${VERSIONS.numpy}`, `onnx==${VERSIONS.onnx}`];
    run("python3", ["-m", "pip", "install", "--target", PACKAGES, ...wheels], { quiet: true });
    python("onnx_graph.py", GRAPH);
    return true;
  } catch (error) {
    say(`Leaving them out, because ${error.message}`);
    return false;
  }
}

export function runNumpy({ dim, memories }: Job, tile: number): { ratio: number; ms: number } {
  return JSON.parse(python("numpy_job.py", dim, memories, tile));
}
