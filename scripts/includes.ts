/** Holds the C++ includes to the one direction that layers.json gives, and to both toolchains. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import layers from "./layers.json" with { type: "json" };
import { ROOT, StepFailure } from "./shell.ts";
import { filesUnder } from "./stamp.ts";

/** The files directly in cpp/ have no folder, and lie below every layer. */
const LAYERS = [[""], ...layers.cpp];

function folderOf(path: string): string {
  return path.includes("/") ? path.split("/")[0] : "";
}

/** What is wrong with the includes of one file, whose `path` starts inside cpp/. */
export function includeFaults(path: string, code: string): string[] {
  const own = folderOf(path);
  const depth = LAYERS.findIndex((layer) => layer.includes(own));
  if (depth < 0) return [`cpp/${own} has no layer in scripts/layers.json`];
  const allowed = [own, ...LAYERS.slice(0, depth).flat()];
  if (code.includes("std::ranges"))
    return [`cpp/${path} uses ranges, which Debian's Emscripten lacks`];
  return [...code.matchAll(/^#include "(.+)"/gm)]
    .filter(([, header]) => !allowed.includes(folderOf(header)))
    .map(([, header]) => `cpp/${path} may not include ${header}: includes run one way`);
}

export function checkIncludes(): void {
  const faults = filesUnder("cpp").flatMap((file) =>
    includeFaults(file.slice("cpp/".length), readFileSync(join(ROOT, file), "utf8")),
  );
  if (faults.length > 0) throw new StepFailure(faults.join("\n"));
}
