/** The /// comments on the core's structs and fields, so that the generated types carry them too. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../shell.ts";
import { filesUnder } from "../stamp.ts";

const STRUCT = /((?:^\/\/\/.*\n)*)^struct (\w+)(?: : ([\w, ]+))? \{\n([^]*?)^\};/gm;
const FIELD =
  /((?:^ {2}\/\/\/ .*\n)*)^ {2}[^\s/][^=;(\n]*?(\w+)(?: = .*|\{\})?;(?: +\/\/\/< (.*))?$/gm;

/** A struct's comment, or with `field`, named as in JavaScript, that field's. */
export type Comments = (struct: string, field?: string) => string | undefined;

function prose(comment: string): string {
  return comment.replace(/\s*\/\/\/\s*/g, " ").trim();
}

export function readComments(): Comments {
  const found = new Map<string, string>();
  const bases = new Map<string, string[]>();
  for (const header of filesUnder("cpp").filter((file) => file.endsWith(".hpp"))) {
    const code = readFileSync(join(ROOT, header), "utf8");
    for (const [, about, struct, base, body] of code.matchAll(STRUCT)) {
      found.set(struct, prose(about));
      bases.set(struct, base?.split(", ") ?? []);
      for (const [, above, field, beside] of body.matchAll(FIELD)) {
        const name = field.replace(/_(.)/g, (_mark, letter: string) => letter.toUpperCase());
        found.set(`${struct}.${name}`, beside ?? prose(above));
      }
    }
  }
  return (struct, field) =>
    field === undefined
      ? found.get(struct)
      : [struct, ...(bases.get(struct) ?? [])]
          .map((one) => found.get(`${one}.${field}`))
          .find(Boolean);
}
