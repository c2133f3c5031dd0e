import { open } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Lent } from "../formats/questions.ts";
import { blobSource, openFileSource, type Source } from "../formats/source.ts";
import { quote } from "../formats/wording.ts";

const REASONS: Partial<Record<string, string>> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
};

const inMemory = (bytes: Uint8Array): Source => blobSource(new Blob([new Uint8Array(bytes)]));

/** Lends `use` the bytes of a file, a pipe or, for "-", standard input. */
export async function withFile<Result>(
  path: string,
  use: (source: Source) => Promise<Result>,
): Promise<Result> {
  if (path === "-") return await use(inMemory(await buffer(process.stdin)));
  const cannotRead = (reason: string): Error =>
    new Error(`Cannot read ${quote(path, 300)}: ${reason}.`);
  const handle = await open(path).catch(({ code = "", message }: NodeJS.ErrnoException) => {
    throw cannotRead(REASONS[code] ?? message);
  });
  try {
    const status = await handle.stat();
    if (status.isDirectory()) throw cannotRead("it is a folder");
    return await use(
      status.isFile() ? await openFileSource(handle) : inMemory(await handle.readFile()),
    );
  } finally {
    await handle.close();
  }
}

export const lend = (path: string): Lent => ({
  name: basename(path),
  use: (read) => withFile(path, read),
});
