import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, vi } from "vitest";
import { registerAnalyze } from "../../web/cli/analyze.ts";
import { registerMeasure } from "../../web/cli/measure.ts";
import { registerSize } from "../../web/cli/size.ts";

/** A folder that goes when the file's tests end, and a way to put a file in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "keys-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  function saved(name: string, contents: string | Uint8Array) {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  }
  return { folder, saved };
}

export const command = (...args: string[]) => run("analyze", ...args);

/** Runs a command of `matrix-memory` in this process, and gives what it printed. */
export async function run(...args: string[]) {
  const printed = { out: "", err: "" };
  vi.spyOn(console, "log").mockImplementation((text) => void (printed.out += `${text}\n`));
  vi.spyOn(console, "error").mockImplementation((text) => void (printed.err += `${text}\n`));
  vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed.out += text)));
  const program = new Command().exitOverride().configureOutput({ outputError: () => undefined });
  for (const register of [registerAnalyze, registerMeasure, registerSize]) register(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } finally {
    vi.restoreAllMocks();
  }
  return printed;
}
