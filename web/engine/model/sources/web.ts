/** A folder on a web server. A request that fails is tried again, from where it stopped. */
import { platform } from "#model-platform";
import { whole } from "../../../formats/wording.ts";
import { changed, skip, Unreachable, type Place, type Span, type Stream } from "./place.ts";
import { Passing, request, Silent, type Server } from "./request.ts";

/** The waits between tries double from this many seconds. */
const FIRST_WAIT = 0.25;
/** A little over the hub's window for its rate limit. */
const LONGEST_WAIT = 330;

/** A wait of more seconds than this would look like a hang, unless a command explains it. */
const NOTICED_WAIT = 4;
export const waiting: { tell?: (message: string) => void } = {};

export interface WebOptions extends Partial<Omit<Server, "label">> {
  /** How many times a request is repeated, unless it gets further. */
  retries?: number;
}

export function webPlace(address: string, { retries = 5, ...options }: WebOptions = {}): Place {
  const folder = new URL(address);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  const server = { label: folder.host, patience: platform.patience(), ...options };
  /** Where each file's redirects led. The hub's rate limit does not count requests to there. */
  const shortcuts = new Map<string, string | undefined>();

  async function tryOnce(name: string, signal?: AbortSignal, span?: Span): Promise<Stream> {
    const [url, shortcut] = [new URL(name, folder).href, shortcuts.get(name)];
    if (shortcut && shortcut !== url) {
      try {
        return await request(server, { name, url: shortcut, span }, signal);
      } catch (error) {
        if (error instanceof Passing && error.wait > 0) throw error;
        // A signed address expires.
        shortcuts.set(name, undefined);
      }
    }
    const stream = await request(server, { name, url, span }, signal);
    if (!shortcuts.has(name)) shortcuts.set(name, stream.url);
    return stream;
  }

  async function open(name: string, signal?: AbortSignal, span?: Span): Promise<Stream> {
    let failures = 0;
    async function persist<Value>(attempt: () => Promise<Value>): Promise<Value> {
      for (;;) {
        try {
          return await attempt();
        } catch (cause) {
          signal?.throwIfAborted();
          if (!(cause instanceof Passing) || failures >= retries) throw cause;
          if (cause.wait > LONGEST_WAIT) {
            const advice = `It asks for a wait of ${whole(Math.ceil(cause.wait / 60))} minutes.`;
            throw new Unreachable(`${cause.message} ${advice}`, { cause });
          }
          const wait = Math.max(cause.wait, FIRST_WAIT * 2 ** failures);
          if (wait > NOTICED_WAIT)
            waiting.tell?.(`${cause.message} Trying again in ${Math.ceil(wait)} seconds.`);
          await platform.sleep(wait, signal);
          // Silence has cost a long wait already, so it gets one more try.
          failures += cause instanceof Silent ? retries : 1;
        }
      }
    }

    const first = await persist(() => tryOnce(name, signal, span));
    const range = first.ranged ? span : undefined;
    let position = range?.start ?? 0;
    let live: Stream | undefined = first;

    async function resume(): Promise<Stream> {
      live = await tryOnce(name, signal, range && { ...range, start: position });
      if (live.stamp !== first.stamp) throw changed(server, name);
      if (!live.ranged) await skip(server, name, live, position);
      return live;
    }

    return {
      ...first,
      fill(into, onBytes) {
        const start = position;
        const count = (bytes: number): void => {
          [position, failures] = [position + bytes, 0];
          onBytes?.(bytes);
        };
        return persist(async () => {
          try {
            await (live ?? (await resume())).fill(into.subarray(position - start), count);
            return position - start;
          } catch (error) {
            await live?.close();
            live = undefined;
            throw error;
          }
        });
      },
      close: async () => await live?.close(),
    };
  }

  return { label: server.label, open };
}
