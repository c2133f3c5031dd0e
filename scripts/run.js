// The entry of every npm script: checks the machine, installs the npm dependencies if any is
// missing, then runs scripts/NAME.ts. It is plain JavaScript because a fresh clone has nothing that
// runs TypeScript, and keeps to Node 12's syntax so that an old Node gets as far as the check.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { unmetRequirement } from "./requirements.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @type {(reason: string | undefined) => void} */
function stopFor(reason) {
  if (!reason) return;
  console.error(reason);
  process.exit(1);
}

/** @returns {Promise<void>} */
async function main() {
  stopFor(unmetRequirement(process.platform, process.versions.node));
  stopFor((await import("./dependencies.js")).ensureDependencies(ROOT));

  // From here on, the script sees itself as the one that Node was started with.
  process.chdir(ROOT);
  process.argv.splice(1, 2, join(ROOT, "scripts", `${process.argv[2]}.ts`));
  (await import("tsx/esm/api")).register();
  await import(pathToFileURL(process.argv[1]).href);
}

// As with a top-level await, a script that stalls for good must not pass for a success.
const stalled = () => stopFor(`${process.argv[1]} stopped before it had finished`);
process.once("beforeExit", stalled);
main().then(() => process.off("beforeExit", stalled));
