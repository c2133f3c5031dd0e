/** Data that loads on demand, from beside the script. */
import { besideScript, loadOnce, type Watch } from "./once.ts";

type Reader = (
  path: string,
  signal: AbortSignal,
  progress: (share: number) => void,
) => Promise<Blob>;

function stopped(cause: unknown): never {
  throw new Error("the network or this page’s settings stopped the request.", { cause });
}

let read: Reader = async (path, signal, progress) => {
  const response = await fetch(besideScript(path), { signal }).catch(stopped);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}.`);
  // A compressed file's length is that of fewer bytes than arrive.
  const length = Number(response.headers.get("content-length"));
  let arrived = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, stream) {
      if (length > 0) progress(Math.min(1, (arrived += part.length) / length));
      stream.enqueue(part);
    },
  });
  return await new Response(response.body.pipeThrough(counting)).blob().catch(stopped);
};

/** The build reads from disk instead. */
export function setDataReader(replacement: Reader): void {
  read = replacement;
}

/** A file of `public/`, such as "data/heads.json". Only what `parse` makes of it is kept. */
export function loadData<Content>(
  path: string,
  parse: (file: Blob) => Content | Promise<Content>,
  watch?: Watch,
): Promise<Content> {
  return loadOnce(
    path,
    async (signal, progress) => {
      const file = await read(path, signal, progress);
      try {
        // Some hosts answer a missing file with their home page.
        if (/^\s*<(!doctype|html)/i.test(await file.slice(0, 64).text())) throw new Error("A page");
        return await parse(file);
      } catch (cause) {
        throw new Error("it is not the file that came with Matrix Memory.", { cause });
      }
    },
    watch,
  );
}
