/** Builds what is missing, then hands over to the `matrix-memory` command, which serves the site. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildAll } from "./build.ts";
import { ROOT, whenRunDirectly } from "./shell.ts";

await whenRunDirectly(import.meta.url, async () => {
  await buildAll();
  // Anything but a flag is another of its commands.
  if (process.argv[2]?.startsWith("-") ?? true) process.argv.push("--model");
  await import(pathToFileURL(join(ROOT, "dist", "lib", "cli.js")).href);
});
