/** What loading code and loading data share: a file's address, its one load, and its progress. */

/** Someone who waits for a load. */
export interface Watch {
  signal?: AbortSignal | undefined;
  /** Called with the share that has arrived, from 0 to 1. */
  progress?: ((share: number) => void) | undefined;
}

/** A file did not come, so asking again may help. */
export class LoadFailure extends Error {}

type Start<Content> = (signal: AbortSignal, progress: (share: number) => void) => Promise<Content>;

interface Load {
  content: Promise<unknown>;
  /** Those still waiting. */
  watches: Set<Watch>;
  stop: () => void;
}

/** What has arrived stays. A load that fails or is abandoned goes, so that it can be tried again. */
const loads = new Map<string, Load>();

function begin(path: string, start: Start<unknown>): Load {
  const abort = new AbortController();
  const watches = new Set<Watch>();
  const stop = (): void => {
    if (!abort.signal.aborted) loads.delete(path);
    abort.abort();
  };
  const report = (share: number): void => watches.forEach((watch) => watch.progress?.(share));
  const content = start(abort.signal, report).catch((cause: unknown) => {
    stop();
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new LoadFailure(`Could not load ${path}: ${reason}`, { cause });
  });
  return { content, watches, stop };
}

/** Starts a load unless it is under way or done. It stops when all who wait for it have aborted. */
export async function loadOnce<Content>(
  path: string,
  start: Start<Content>,
  { signal, progress }: Watch = {},
): Promise<Content> {
  signal?.throwIfAborted();
  const load = loads.get(path) ?? begin(path, start);
  loads.set(path, load);
  const watch = { progress };
  load.watches.add(watch);
  return await new Promise((resolve, reject) => {
    const leave = (): void => {
      load.watches.delete(watch);
      if (load.watches.size === 0) load.stop();
      reject(signal?.reason as Error);
    };
    signal?.addEventListener("abort", leave);
    void load.content
      .then((content) => {
        load.stop = () => undefined;
        resolve(content as Content);
      }, reject)
      .finally(() => {
        load.watches.delete(watch);
        signal?.removeEventListener("abort", leave);
      });
  });
}

// Read while the script first runs: `currentScript` is null afterwards.
const script = typeof document === "undefined" ? null : document.currentScript;
const scriptAddress = script && "src" in script ? script.src : "";

/** The address of a file that lives beside the script. */
export function besideScript(path: string): string {
  const base = /^(https?|file):/.test(scriptAddress) ? scriptAddress : document.baseURI;
  return URL.canParse(path, base) ? new URL(path, base).href : path;
}
