/** What Node and browsers do differently. `#model-platform` is the one that applies. */
import type { Bytes } from "../receiver.ts";
import type { Place, CacheFolder } from "./place.ts";

export interface Platform {
  fetch(url: string, init: RequestInit): Promise<Response>;
  /** What a failed `fetch` means, as the end of a sentence. */
  whyUnreachable(error: unknown): string;
  /** The hub's address. */
  hub(): string;
  /** How many seconds a server may stay silent. */
  patience(): number;
  /** In hexadecimal. */
  sha256(bytes: Bytes): Promise<string>;
  /** The folder that `source` names, as a place or as a URL, if it names one. */
  folder(source: string): Place | URL | undefined;
  /** The cache's room for one model. Nothing is made until something is written. */
  store(slot: string): CacheFolder;
  forget(): Promise<void>;
}

/** "owner/model", or "owner/model@revision". */
export const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;

export const HUB = "https://huggingface.co";

export const PATIENCE = 30;
