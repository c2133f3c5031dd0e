/** Paths and child processes, for the build scripts. */
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { whyUnfinished } from "./outcome.js";

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const BUILD = join(ROOT, "build");

/** A failure whose message says all there is to say, so no stack trace is printed. */
export class StepFailure extends Error {}

/** Progress goes to stderr, because `npm pack` and others parse what a build prints to stdout. */
export function say(message: string): void {
  console.error(`» ${message}`);
}

export function isProgram(file: string): boolean {
  return existsSync(file) && statSync(file).isFile() && (statSync(file).mode & 0o111) !== 0;
}

export function findProgram(name: string, path = process.env.PATH ?? ""): string | undefined {
  return path
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);
}

/** Runs a program that may fail. `output` is what it printed, if that was piped. */
export function attempt(
  program: string,
  args: string[],
  options: SpawnSyncOptions = {},
): { status: number | null; output: string; unfinished?: string } {
  const result = spawnSync(program, args, { cwd: ROOT, maxBuffer: Infinity, ...options });
  const output = [result.stdout, result.stderr].join("");
  return { status: result.status, output, unfinished: whyUnfinished(program, result) };
}

/** Runs a program to its end. A `quiet` one shows its output only if it fails. */
export function run(
  program: string,
  args: string[],
  { quiet = false, ...options }: SpawnSyncOptions & { quiet?: boolean } = {},
): void {
  const { status, output, unfinished } = attempt(program, args, {
    stdio: quiet ? "pipe" : ["ignore", process.stderr.fd, "inherit"],
    ...options,
  });
  if (status === 0) return;
  process.stderr.write(output);
  throw new StepFailure(unfinished ?? `${program} failed with status ${status}`);
}

/** Whether a test program passed. One that cannot finish is reported, and the others still run. */
export function passes(program: string, args: string[], env: NodeJS.ProcessEnv): boolean {
  const { status, unfinished } = attempt(program, args, { stdio: "inherit", env });
  if (unfinished) console.error(unfinished);
  return status === 0;
}

/** Runs `main` if the module at `url` is the script that Node was started with. */
export async function whenRunDirectly(url: string, main: () => unknown): Promise<void> {
  const script = process.argv[1];
  if (!script || !existsSync(script) || realpathSync(script) !== fileURLToPath(url)) return;
  try {
    await main();
  } catch (error) {
    console.error(error instanceof StepFailure ? error.message : error);
    process.exitCode = 1;
  }
}
