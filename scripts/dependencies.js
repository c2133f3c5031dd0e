// Keeps node_modules as package-lock.json describes it for this machine.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { whyUnfinished } from "./outcome.js";

/** @typedef {{ os: string, cpu: string, libc?: string }} Machine */
/** @typedef {{ version?: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[] }} Entry */

/** @type {(file: string) => Entry & { packages?: Record<string, Entry> }} */
function readManifest(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

/** @returns {Machine} */
function thisMachine() {
  const machine = { os: process.platform, cpu: process.arch };
  if (machine.os !== "linux") return machine;
  const { glibcVersionRuntime } = process.report.getReport().header;
  return { ...machine, libc: glibcVersionRuntime ? "glibc" : "musl" };
}

/**
 * Native bindings are optional only so that npm can leave out those of other platforms. It also
 * drops, without a word, any that refuses the Node it runs under.
 * @type {(entry: Entry, machine: Machine) => boolean}
 */
function isNeeded(entry, machine) {
  if (!entry.optional) return true;
  const limits = ["os", "cpu", "libc"].filter((key) => entry[key]);
  return limits.length > 0 && limits.every((key) => entry[key].includes(machine[key]));
}

/** @type {(root: string, machine?: Machine) => string[]} */
export function missingPackages(root, machine = thisMachine()) {
  return Object.entries(readManifest(join(root, "package-lock.json")).packages ?? {})
    .filter(([folder, entry]) => folder && isNeeded(entry, machine))
    .filter(([folder, { version }]) => {
      return readManifest(join(root, folder, "package.json")).version !== version;
    })
    .map(([folder]) => folder.replace(/.*node_modules\//, ""));
}

/**
 * Installs everything afresh if anything is missing. Returns the reason if that fails.
 * @type {(root: string) => string | undefined}
 */
export function ensureDependencies(root) {
  if (missingPackages(root).length === 0) return undefined;
  console.error("» Installing the npm dependencies");
  // An install of this package passes its own settings down, so each one is spelled out.
  const flags = ["--ignore-scripts", "--global=false", "--dry-run=false"];
  const kinds = ["--include=dev", "--include=optional"];
  const result = spawnSync("npm", ["ci", "--prefix", root, ...flags, ...kinds], {
    cwd: root,
    stdio: ["ignore", process.stderr.fd, "inherit"],
  });
  if (result.status !== 0) {
    return whyUnfinished("npm", result) ?? `npm failed with status ${result.status}`;
  }
  const missing = missingPackages(root);
  return missing.length > 0 ? `npm did not install ${missing.join(", ")}` : undefined;
}
