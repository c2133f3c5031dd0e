/** Serves the site and rebuilds it whenever a source file changes. */
import { spawn } from "node:child_process";
import { watch } from "node:fs";
import { join } from "node:path";
import { chosenFolder } from "../web/cli/model-cache.ts";
import { serve } from "../web/cli/serve.ts";
import { type Outcome, whyUnfinished } from "./outcome.js";
import { ROOT, say } from "./shell.ts";
import { SITE } from "./site.ts";

/** Editors save a file in several steps. */
const SETTLE_MS = 200;

/** A fresh process, since this one would keep the modules that it has already loaded. */
async function rebuild(): Promise<void> {
  const env = { MM_QUICK_LINK: "1", ...process.env };
  const child = spawn(process.execPath, ["scripts/run.js", "build"], {
    cwd: ROOT,
    env,
    stdio: "inherit",
  });
  const { status, ...outcome } = await new Promise<Outcome & { status?: number | null }>((done) => {
    child.on("error", (error) => done({ error }));
    child.on("exit", (status, signal) => done({ status, signal }));
  });
  const unfinished = whyUnfinished("The build", outcome);
  if (unfinished) console.error(unfinished);
  say(status === 0 ? "Reload the page to see it" : "The build failed; waiting for a change");
}

let builds = rebuild();
let timer: NodeJS.Timeout | undefined;
for (const folder of ["cpp", "web", "public", "scripts"]) {
  watch(join(ROOT, folder), { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(() => void (builds = builds.then(rebuild)), SETTLE_MS);
  });
}
await builds;
// This imports what the engine's build generates, which a failed first build has not written.
const models = await import("../web/cli/model.ts").catch(() => undefined);
await serve(SITE, undefined, chosenFolder);
await models?.offerModel(true);
