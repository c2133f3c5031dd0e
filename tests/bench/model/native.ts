/** Native llama.cpp on one thread. */
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expectTokens, QUESTION, type Job, type Times } from "./job.ts";
import { GGUF } from "./peers.ts";

/** No one of these is the fastest at every job, so all run and the fastest counts. */
export const NATIVE_FORMS = {
  "flash attention, f32 cache": ["-fa", "on", "-ctk", "f32", "-ctv", "f32"],
  "flash attention, f16 cache": ["-fa", "on"],
  "flash attention, q8_0 cache": ["-fa", "on", "-ctk", "q8_0", "-ctv", "q8_0"],
  "f32 cache": ["-fa", "off", "-ctk", "f32", "-ctv", "f32"],
};

const COMMON = ["-m", GGUF, "-c", "2304", "-t", "1", "-tb", "1"];
const OPTIONS = {
  env: { ...process.env, MKL_NUM_THREADS: "1", OMP_NUM_THREADS: "1" },
  encoding: "utf8",
  stdio: ["ignore", "pipe", "pipe"],
} as const;

/** Its answer to the question, and the widest instructions that its own kernels use. */
export function askNative(bin: string): { answer: string; instructions: string } {
  const args = [...COMMON, "-p", QUESTION, "-n", "8", "--temp", "0", "-no-cnv"];
  const { stdout, stderr } = spawnSync(join(bin, "llama-completion"), args, OPTIONS);
  const sets = ["AVX512_VNNI", "AVX512", "AVX2", "AVX", "SSSE3", "SSE3", "NEON"];
  const instructions = sets.find((set) => stderr.includes(` ${set} = 1`)) ?? "no SIMD";
  return { answer: stdout, instructions };
}

/** llama-bench times the same work, but cannot be given an f32 cache. */
export function runNative(bin: string, form: string[], { read, generate }: Job): Times {
  const job = ["-npp", read, "-ntg", generate, "-npl", 1, "--output-format", "jsonl"].map(String);
  const args = [...COMMON, ...form, ...job];
  const output = execFileSync(join(bin, "llama-batched-bench"), args, OPTIONS);
  // It is not always JSON: the speed of generating nothing is "nan".
  const field = (name: string) => Number(new RegExp(`"${name}": ([\\d.]+)`).exec(output)?.[1]);
  expectTokens("read", field("pp"), read);
  return { read: 1000 * field("t_pp"), generate: 1000 * field("t_tg") };
}
