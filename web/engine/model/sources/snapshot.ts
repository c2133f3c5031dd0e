/** Files that huggingface_hub has already downloaded, in its own cache. */
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { diskPlace } from "./disk.ts";
import { COMMIT, type Snapshot } from "./platform.ts";

function hubCache({ HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env): string {
  const home = HF_HOME || join(XDG_CACHE_HOME || "~/.cache", "huggingface");
  return (HF_HUB_CACHE || join(home, "hub")).replace(/^~(?=[/\\])/, homedir());
}

export function findSnapshot(name: string, revision: string): Snapshot | undefined {
  const root = join(hubCache(), `models--${name.replace("/", "--")}`);
  try {
    const commit = COMMIT.test(revision)
      ? revision
      : readFileSync(join(root, "refs", revision), "utf8").trim();
    const folder = join(root, "snapshots", commit);
    const files = readdirSync(folder);
    // Where there are links, each leads to a blob that is named by its hash.
    const blobs = files.map((file) => [file, basename(realpathSync(join(folder, file)))] as const);
    const hashes = new Map(blobs.filter(([, blob]) => /^([\da-f]{40}|[\da-f]{64})$/.test(blob)));
    return { ...diskPlace(folder), hashes, commit, files };
  } catch {
    return undefined;
  }
}
