/** A folder on a web server. */
import { platform } from "#model-platform";
import { signature } from "../../../formats/source.ts";
import { bodyOf } from "./body.ts";
import { cutOff, Missing, Unreachable, type Place, type Span, type Stream } from "./place.ts";

/** The hub answers 401 for a model that does not exist, and object stores 403 for a file. */
const ABSENT = [401, 403, 404, 410];
const WEB_PAGE =
  /^(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|meta|title|script|h1|div)/i;

function sizeOf({ status, headers }: Response): number {
  if (status === 206)
    return Number(/\/(\d+)$/.exec(headers.get("content-range") ?? "")?.[1] ?? Infinity);
  // A compressed file's length is that of fewer bytes than arrive.
  return Number((!headers.has("content-encoding") && headers.get("content-length")) || Infinity);
}

/** `patience` is how many seconds the server may stay silent. */
export function webPlace(address: string, patience = platform.patience()): Place {
  const folder = new URL(address);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  const label = folder.host;

  async function open(name: string, signal?: AbortSignal, span?: Span): Promise<Stream> {
    signal?.throwIfAborted();
    const request = new AbortController();
    const abort = (): void => request.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    const release = (): void => {
      signal?.removeEventListener("abort", abort);
      request.abort();
    };

    async function guard<Value>(
      wait: Promise<Value>,
      fail: (cause: unknown) => Error,
    ): Promise<Value> {
      const timer = setTimeout(() => {
        request.abort(new Unreachable(`${label} sent nothing of ${name} for ${patience} seconds.`));
      }, patience * 1000);
      try {
        return await wait;
      } catch (cause) {
        throw request.signal.aborted ? request.signal.reason : fail(cause);
      } finally {
        clearTimeout(timer);
      }
    }

    try {
      const url = new URL(name, folder).href;
      const headers: HeadersInit = span ? { range: `bytes=${span.start}-${span.end - 1}` } : {};
      const response = await guard(
        // The HTTP cache would hold a second copy, which nobody checks and the reader cannot remove.
        platform.fetch(url, { headers, cache: "no-store", signal: request.signal }),
        (cause) =>
          new Unreachable(`Cannot reach ${label}: ${platform.whyUnreachable(cause)}.`, { cause }),
      );
      const { status } = response;
      if (ABSENT.includes(status)) throw new Missing(`${label} has no ${name} (status ${status}).`);
      if (status === 416) throw cutOff({ label }, name);
      if (!response.ok)
        throw new Unreachable(`${label} answered ${status} when asked for ${name}.`);

      // Across origins, the header may be hidden.
      const [, start] = /(\d+)-/.exec(response.headers.get("content-range") ?? "") ?? [];
      if (start !== undefined && Number(start) !== (span?.start ?? 0)) {
        throw new Error(`${label} sent another part of ${name} than was asked for.`);
      }

      const body = bodyOf(response, (wait) =>
        guard(wait, (cause) => cutOff({ label }, name, cause)),
      );
      if (status !== 206 && WEB_PAGE.test(signature(await body.peek(), 256))) {
        throw new Missing(`${label} sent a web page in place of ${name}.`);
      }
      return {
        ranged: status === 206,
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

  return { label, open };
}
