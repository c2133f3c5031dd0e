import { sha256 as plainSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Bytes } from "../receiver.ts";
import { cacheFolder, forgetFolders } from "./cache-storage.ts";
import { HUB, HUB_NAME, PATIENCE, sleep, type Platform } from "./platform.ts";

/** Hashing this much takes a few milliseconds. */
const SLICE_BYTES = 2 ** 19;

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

async function sha256(bytes: Bytes): Promise<string> {
  // Pages served over plain HTTP have no `subtle`.
  if (crypto.subtle)
    return bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
  const hash = plainSha256.create();
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    hash.update(bytes.subarray(start, start + SLICE_BYTES));
    await nextTask();
  }
  return bytesToHex(hash.digest());
}

export const platform: Platform = {
  fetch: (url, init) => fetch(url, init),
  whyUnreachable: () =>
    navigator.onLine
      ? { reason: "the network or this page’s settings stopped the request", passing: true }
      : { reason: "this browser is offline", passing: false },
  hub: () => ({ address: HUB }),
  sleep,
  // Browsers hold in memory whatever has been asked for.
  longestRequest: 32_000_000,
  patience: () => PATIENCE,
  sha256,
  folder(source) {
    const base = globalThis.document?.baseURI ?? location.href;
    const [, , owner] = HUB_NAME.exec(source) ?? [];
    return owner || !URL.canParse(source, base) ? undefined : new URL(source, base);
  },
  store: cacheFolder,
  forget: forgetFolders,
};
