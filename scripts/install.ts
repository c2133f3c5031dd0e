/** Installs programs: from conda-forge into the user's cache folder, or with apt. */
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, findProgram, isProgram, run, say, StepFailure } from "./shell.ts";

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "matrix-memory");

/** How micromamba, mamba and conda say that the channel lacks a package, or one that it needs. */
const NOT_IN_CHANNEL = /does not exist \(perhaps|nothing provides|PackagesNotFound/;
const NOT_FETCHED = /Download error|not loaded|CondaHTTPError/;

/** Installers often leave only a shell function, with the program's path in a variable. */
export function findConda(): string | undefined {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  const mambas = [findProgram("micromamba"), findProgram("mamba"), MAMBA_EXE];
  return [...mambas, findProgram("conda"), CONDA_EXE].find((file) => file && isProgram(file));
}

/** Without `-q`, which would make micromamba fail in silence. */
function condaArguments(verb: string, prefix: string, rest: string[]): string[] {
  return [verb, "-y", "-p", prefix, "-c", "conda-forge", "--override-channels", ...rest];
}

/** Keeps a mamba's downloads in the cache, whatever the program is named. conda ignores it. */
function condaVariables(): NodeJS.ProcessEnv {
  return { ...process.env, MAMBA_ROOT_PREFIX: join(CACHE, "mamba") };
}

/** Whether conda-forge has `packages` for this platform. Undefined if that could not be learnt. */
export function channelOffers(conda: string, packages: string[]): boolean | undefined {
  function solve(specs: string[]): ReturnType<typeof attempt> {
    const args = condaArguments("create", join(CACHE, "dry-run"), ["--dry-run", ...specs]);
    return attempt(conda, args, { env: condaVariables() });
  }
  const { status, output } = solve(packages);
  if (status === 0) return true;
  if (!NOT_IN_CHANNEL.test(output) || NOT_FETCHED.test(output)) return undefined;
  // Set to work offline, a solver says the same of every package, even one that all platforms have.
  return solve(["--no-deps", "tzdata"]).status === 0 ? false : undefined;
}

/** Whether the cached environment `name` has all of `packages`, each "name" or "name=version". */
export function hasPackages(name: string, packages: string[]): boolean {
  const records = join(CACHE, name, "conda-meta");
  if (!existsSync(records)) return false;
  const installed = readdirSync(records);
  return packages.every((spec) => {
    const [program, version = "\\d+"] = spec.split("=");
    const record = new RegExp(`^${program}-${version}[.-]`);
    return installed.some((file) => record.test(file));
  });
}

/** The folder of a cached conda-forge environment, which is filled first if need be. */
export function condaEnvironment(name: string, packages: string[]): string {
  const prefix = join(CACHE, name);
  if (hasPackages(name, packages)) return prefix;
  const conda = findConda();
  if (!conda) {
    throw new StepFailure(`Installing ${packages.join(", ")} needs micromamba, mamba or conda.`);
  }
  say(`Installing ${packages.join(", ")} into ${prefix} (once)`);
  const verb = existsSync(join(prefix, "conda-meta", "history")) ? "install" : "create";
  run(conda, condaArguments(verb, prefix, packages), { quiet: true, env: condaVariables() });
  return prefix;
}

/** Installs Debian packages as root, and tells others the command. Without apt, gives `advice`. */
export function aptInstall(packages: string[], advice: string): void {
  const install = ["install", "-y", "--no-install-recommends", ...packages];
  if (!findProgram("apt-get")) throw new StepFailure(advice);
  if (process.getuid?.() !== 0) {
    throw new StepFailure(`Run this, then try again:\n\n  sudo apt-get ${install.join(" ")}\n`);
  }
  say(`Installing ${packages.join(", ")} with apt (once)`);
  const options = { quiet: true, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  run("apt-get", ["update"], options);
  run("apt-get", install, options);
}
