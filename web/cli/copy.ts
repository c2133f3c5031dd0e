/** Copies the site into a folder that may hold someone else's files. */
import { createHash } from "node:crypto";
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPartFile } from "../engine/model/sources/manifest.ts";
import { listed } from "../formats/wording.ts";
import { headerRules, HEADERS_FILE } from "./headers.ts";
import { withPreview } from "./previews.ts";

/** Lists what an earlier copy wrote, with hashes, so that an upgrade knows which files are ours. */
const RECORD = ".matrix-memory.json";

/** Each file is written here and then renamed, so that an interrupted copy leaves no half file. */
const PARTIAL = ".matrix-memory.partial";

/** Where a packed model goes. */
const MODEL = "model/";

type Hashes = Map<string, string>;

export interface CopyOptions {
  /** The paths of a packed model's files. Without them, an earlier copy's model stays. */
  model?: string[] | undefined;
  /** Where the folder will be published, for link previews. */
  url?: string | undefined;
}

const digest = (content: string | Buffer): string =>
  createHash("sha256").update(content).digest("hex");

const hashOf = (file: string): string => digest(readFileSync(file));

function listFiles(root: string, folder = ""): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    return entry.isDirectory() ? listFiles(root, path) : [path];
  });
}

/** What stands at `path`: nothing, a plain file's hash, or something we must not write through. */
function inspect(root: string, path: string): { hash: string } | "absent" | "obstacle" {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth += 1) {
    const entry = lstatSync(join(root, ...parts.slice(0, depth)), { throwIfNoEntry: false });
    if (!entry) return "absent";
    if (depth < parts.length ? !entry.isDirectory() : !entry.isFile()) return "obstacle";
  }
  return { hash: hashOf(join(root, path)) };
}

function readRecord(folder: string): Hashes {
  const found = inspect(folder, RECORD);
  if (found === "absent") return new Map();
  try {
    if (found === "obstacle") throw new Error("Not a plain file");
    const { files } = JSON.parse(readFileSync(join(folder, RECORD), "utf8")) as {
      files: Record<string, string>;
    };
    const staysInside = ([path]: [string, string]): boolean => !path.split(/[/\\]/).includes("..");
    return new Map(Object.entries(files).filter(staysInside));
  } catch (cause) {
    throw new Error(`${join(folder, RECORD)} is not a record of ours, so nothing was copied.`, {
      cause,
    });
  }
}

/** The text of each page, once it is published at `url`. */
function pagesAt(site: string, url: string): Map<string, string> {
  const pages = listFiles(site).filter((path) => path.endsWith(".html"));
  return new Map(
    pages.map((path) => [path, withPreview(readFileSync(join(site, path), "utf8"), url)]),
  );
}

export interface Copied {
  files: number;
  /** Whether the folder has a file of headers of its own, which then stays as it is. */
  keptHeaders: boolean;
}

/** If any file is in the way, nothing is written. */
export function copySite(site: string, folder: string, { model, url }: CopyOptions = {}): Copied {
  if (folder === "") throw new Error("The folder's name is empty.");
  const target = statSync(folder, { throwIfNoEntry: false });
  if (target?.isDirectory() === false) throw new Error(`${folder} is a file, not a folder.`);
  if (url && target && realpathSync(folder) === realpathSync(site)) {
    throw new Error(`${folder} is the built site, which --url must not change. Choose another.`);
  }
  const earlier = readRecord(folder);
  const staying: Hashes = new Map(
    [...earlier].filter(([path]) => !model && path.startsWith(MODEL)),
  );
  const origins = new Map([
    ...listFiles(site).map((path) => [path, join(site, path)] as const),
    ...(model ?? []).map((file) => [MODEL + basename(file), file] as const),
  ]);
  const built: Hashes = new Map([...origins].map(([path, origin]) => [path, hashOf(origin)]));
  const rules = headerRules([...origins.keys(), MODEL]);
  const texts = new Map([...(url ? pagesAt(site, url) : []), [HEADERS_FILE, rules]]);
  const files: Hashes = new Map(built);
  for (const [path, text] of texts) files.set(path, digest(text));
  // A shard that an earlier release left half written holds nothing but the start of ours.
  const isCutShort = (path: string): boolean => {
    const origin = path.startsWith(MODEL) && isPartFile(basename(path)) && origins.get(path);
    const start = origin && readFileSync(join(folder, path));
    return Boolean(start && readFileSync(origin).subarray(0, start.length).equals(start));
  };
  const isOurs = (path: string): boolean => {
    const found = inspect(folder, path);
    if (typeof found === "string") return found === "absent";
    return (
      [earlier, built, files].some((known) => known.get(path) === found.hash) || isCutShort(path)
    );
  };

  if (!isOurs(HEADERS_FILE)) files.delete(HEADERS_FILE);
  const inTheWay = [...files.keys()].filter((path) => !isOurs(path));
  if (inTheWay.length > 0) {
    throw new Error(
      `Nothing was copied: ${folder} has its own ${listed(inTheWay, 3)}. ` +
        `Choose a folder such as ${join(folder, "matrix-memory")}.`,
    );
  }

  const partial = join(folder, PARTIAL);
  const place = (path: string, write: () => void): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    rmSync(partial, { force: true });
    write();
    renameSync(partial, join(folder, path));
  };
  const note = (all: Hashes): void => {
    const record = `${JSON.stringify({ files: Object.fromEntries(all) }, null, 2)}\n`;
    place(RECORD, () => writeFileSync(partial, record));
  };
  // New files are claimed first, so that a later copy can remove what an interrupted one left.
  const claimed: Hashes = new Map([...files, ...earlier]);
  note(claimed);
  for (const [path, hash] of files) {
    const [text, origin] = [texts.get(path), origins.get(path) as string];
    place(path, () => (text ? writeFileSync(partial, text) : copyFileSync(origin, partial)));
    // After an interruption, a copy with another address must still know this file.
    if (claimed.get(path) !== hash) note(claimed.set(path, hash));
  }
  for (const path of earlier.keys()) {
    if (files.has(path) || staying.has(path)) continue;
    if (isOurs(path)) rmSync(join(folder, path), { force: true });
  }
  note(new Map([...staying, ...files]));
  return { files: files.size, keptHeaders: !files.has(HEADERS_FILE) };
}
