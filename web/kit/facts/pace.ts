const FRAME_MS = 33;

/**
 * Slows a run to a pace that the eye can follow. The reference runs would otherwise be over within
 * a few frames. A hidden page has no one watching, and its timers are throttled.
 */
export async function* paced<Step>(steps: AsyncIterable<Step>): AsyncGenerator<Step> {
  let due = 0;
  for await (const step of steps) {
    const wait = due - performance.now();
    if (wait > 0 && globalThis.document?.hidden === false) {
      await new Promise((resume) => setTimeout(resume, wait));
    }
    due = performance.now() + FRAME_MS;
    yield step;
  }
}
