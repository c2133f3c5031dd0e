/** Scratch folders and stand-in programs, for the tests of set-up. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function writeFile(path: string, text: string, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
  return path;
}

export function writeProgram(path: string, script: string) {
  return writeFile(path, `#!/bin/sh\n${script}\n`, 0o755);
}
