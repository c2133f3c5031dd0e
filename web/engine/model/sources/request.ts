/** One try at one file on a web server. */
import { platform } from "#model-platform";
import { signature } from "../../../formats/source.ts";
import { bodyOf } from "./body.ts";
import { cutOff, Missing, Unreachable, type Span, type Stream } from "./place.ts";

/** The hub answers 401 for a model that does not exist, and object stores 403 for a file. */
const ABSENT = [401, 403, 404, 410];
const WEB_PAGE =
  /^(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|meta|title|script|h1|div)/i;

/** A fault that another try may not meet. */
export class Passing extends Unreachable {
  /** The seconds that the server asked to be left alone for. */
  wait = 0;
}

export class Silent extends Passing {}

export interface Server {
  /** As a message names it. */
  label: string;
  /** How many seconds it may stay silent. */
  patience: number;
  headers?: (url: string) => Record<string, string>;
  /** May throw an error that says more than the status does. */
  refused?: (response: Response) => void;
}

function sizeOf({ status, headers }: Response): number {
  if (status === 206)
    return Number(/\/(\d+)$/.exec(headers.get("content-range") ?? "")?.[1] ?? Infinity);
  // A compressed file's length is that of fewer bytes than arrive.
  return Number((!headers.has("content-encoding") && headers.get("content-length")) || Infinity);
}

/** Retry-After gives seconds or a date. The hub's own RateLimit says when its window ends. */
function waitOf({ status, headers }: Response): number {
  const after = headers.get("retry-after") ?? "";
  const window = status === 429 && /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
  return Number(after) || (Date.parse(after) - Date.now()) / 1000 || Number(window) || 0;
}

function checkStatus({ label, refused }: Server, name: string, response: Response): void {
  const { status } = response;
  if (response.ok) return;
  refused?.(response);
  if (ABSENT.includes(status))
    throw new Missing(`${label} has no ${name} (status ${status}).`).after(response);
  if (status === 416) throw cutOff({ label }, name);
  const limit = status === 429 ? " It has had too many requests from this address." : "";
  const message = `${label} answered ${status} when asked for ${name}.${limit}`;
  const Kind =
    status === 408 || status === 429 || (status >= 500 && status !== 501) ? Passing : Unreachable;
  throw Object.assign(new Kind(message).after(response), { wait: waitOf(response) });
}

/** The stream's `url` is where any redirects led. */
export async function request(
  server: Server,
  { name, url, span }: { name: string; url: string; span: Span | undefined },
  signal?: AbortSignal,
): Promise<Stream & { url: string }> {
  const { label, patience } = server;
  signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  const release = (): void => {
    signal?.removeEventListener("abort", abort);
    stop.abort();
  };

  async function guard<Value>(
    wait: Promise<Value>,
    fail: (cause: unknown) => Error,
  ): Promise<Value> {
    const timer = setTimeout(() => {
      stop.abort(new Silent(`${label} sent nothing of ${name} for ${patience} seconds.`));
    }, patience * 1000);
    try {
      return await wait;
    } catch (cause) {
      throw stop.signal.aborted ? stop.signal.reason : fail(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  try {
    const range = span && { range: `bytes=${span.start}-${span.end - 1}` };
    const headers = { ...server.headers?.(url), ...range };
    const response = await guard(
      // The HTTP cache would hold a second copy, which nobody checks and the reader cannot remove.
      platform.fetch(url, { headers, cache: "no-store", signal: stop.signal }),
      (cause) => {
        const { reason, passing } = platform.whyUnreachable(cause);
        return new (passing ? Passing : Unreachable)(`Cannot reach ${label}: ${reason}.`, {
          cause,
        });
      },
    );
    checkStatus(server, name, response);

    // Across origins, the header may be hidden.
    const [, start] = /(\d+)-/.exec(response.headers.get("content-range") ?? "") ?? [];
    if (start !== undefined && Number(start) !== (span?.start ?? 0)) {
      throw new Error(`${label} sent another part of ${name} than was asked for.`);
    }

    const body = bodyOf(response, (wait) =>
      guard(wait, (cause) => new Passing(cutOff(server, name).message, { cause })),
    );
    const ranged = response.status === 206;
    if (!ranged && WEB_PAGE.test(signature(await body.peek(), 256))) {
      throw new Missing(`${label} sent a web page in place of ${name}.`).after(response);
    }
    return {
      url: response.url || url,
      ranged,
      size: sizeOf(response),
      stamp: response.headers.get("etag") ?? response.headers.get("last-modified") ?? "",
      fill: body.fill,
      close: () => body.close().finally(release),
    };
  } catch (error) {
    release();
    throw error;
  }
}
