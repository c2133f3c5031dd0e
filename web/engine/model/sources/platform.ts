/** What Node and browsers do differently. `#model-platform` is the one that applies. */
import type { Bytes } from "../receiver.ts";
import type { CacheFolder, Hasher, Place } from "./place.ts";

/** Some or all of one commit's files, already on this machine. */
export interface Snapshot extends Place {
  commit: string;
  files: string[];
}

export interface HubSettings {
  address: string;
  /** Whether the hub is not to be asked anything. */
  offline?: boolean;
  token?: string | undefined;
}

export interface Platform {
  fetch(url: string, init: RequestInit): Promise<Response>;
  /** What a failed `fetch` means, as the end of a sentence, and whether it may pass by itself. */
  whyUnreachable(error: unknown): { reason: string; passing: boolean };
  hub(): HubSettings;
  snapshot?(name: string, revision: string): Snapshot | undefined;
  /** How many seconds a server may stay silent. */
  patience(): number;
  sleep(seconds: number, signal?: AbortSignal): Promise<void>;
  /** The most bytes to ask for at once. */
  longestRequest: number;
  /** In hexadecimal. */
  sha256(bytes: Bytes): Promise<string>;
  /** A native SHA-256 for a file that comes in parts. */
  hasher?: () => Hasher;
  /** The folder that `source` names, as a place or as a URL, if it names one. */
  folder(source: string): Place | URL | undefined;
  /** The cache's room for one model. Nothing is made until something is written. */
  store(slot: string): CacheFolder;
  forget(): Promise<void>;
}

/** "owner/model", or "owner/model@revision". The hub's oldest models need no owner. */
export const HUB_NAME = /^((\w[\w.-]*\/)?\w[\w.-]*)(?:@(\w[\w.-]*(?:\/\w[\w.-]*)*))?$/;

export const COMMIT = /^[\da-f]{40}$/;

export const HUB = "https://huggingface.co";

export const PATIENCE = 30;

export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    signal?.addEventListener("abort", wake);
  }).then(() => signal?.throwIfAborted());
}
