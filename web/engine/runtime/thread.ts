import type { Endpoint } from "comlink";

/** A worker, as a platform provides it. */
export interface Thread {
  endpoint: Endpoint;
  /** Whether the thread should keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}
