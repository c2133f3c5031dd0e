/** The tiny checkpoints that reference/families.py saves with transformers. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openModel } from "../../web/api/model.ts";
import { tokenizerJson } from "./tiny-model.ts";

export function writeFamily(family: string, folder: string) {
  cpSync(new URL(`../fixtures/families/${family}`, import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(tokenizerJson()));
  return folder;
}

export async function openFamily(family: string) {
  const scratch = mkdtempSync(join(tmpdir(), "mm-family-"));
  const source = writeFamily(family, join(scratch, family));
  return openModel({ source }).finally(() => rmSync(scratch, { recursive: true }));
}

/** An arbitrary edit of the middle layer. */
export async function someEdit(model) {
  const record = ["units", "mlp"].map((activation) => ({ activation, layer: 1, token: 0 }));
  const [{ recorded }] = await model.read([{ tokens: [0], record }]);
  const [key, value] = recorded.map(({ length }) =>
    Array.from({ length }, (_, i) => (((i * i) % 7) - 3) / 2),
  );
  return { version: 1, layer: 1, key, value };
}
