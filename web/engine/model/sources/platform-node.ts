import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Dispatcher } from "undici";
import { quote } from "../../../formats/wording.ts";
import { diskPlace, diskFolder, modelsFolder } from "./disk.ts";
import { HUB, PATIENCE, sleep, type Platform } from "./platform.ts";
import { findSnapshot } from "./snapshot.ts";

const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];
const WEB_ADDRESS = /^https?:\/\//i;

const REASONS: Partial<Record<string, string>> = {
  ENOTFOUND: "the name was not found",
  EAI_AGAIN: "the name was not found",
  ECONNREFUSED: "the connection was refused",
  ENETUNREACH: "there is no network",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
};

/** A connection that was there and broke. */
const RESETS = ["ECONNRESET", "EPIPE", "ETIMEDOUT", "UND_ERR_SOCKET"];

const proxyVariable = (): string | undefined => PROXY_VARIABLES.find((name) => process.env[name]);

/** As curl does, this takes "host:port" to mean HTTP. */
function proxyFor(scheme: string): string | undefined {
  const address = process.env[`${scheme}_proxy`] || process.env[`${scheme.toUpperCase()}_PROXY`];
  return address && !address.includes("://") ? `http://${address}` : address;
}

let proxies: Dispatcher | undefined;

/** Node's own `fetch` ignores the proxy variables. */
async function fetchByProxy(url: string, init: RequestInit): Promise<Response> {
  const undici = await import("undici");
  proxies ??= new undici.EnvHttpProxyAgent({
    httpProxy: proxyFor("http"),
    httpsProxy: proxyFor("https"),
    // Many proxies refuse to tunnel plain HTTP. HTTPS is tunnelled regardless.
    proxyTunnel: false,
  });
  const response = await undici.fetch(url, { ...(init as object), dispatcher: proxies });
  return response as unknown as Response;
}

const whyUnreachable: Platform["whyUnreachable"] = (error) => {
  let root = error as NodeJS.ErrnoException;
  while (root.cause instanceof Error) root = root.cause;
  const reason = REASONS[root.code ?? ""] ?? (root.message || root.code || "the request failed");
  const variable = proxyVariable();
  return {
    reason: reason.replace(/\.$/, "") + (variable ? ` (${variable} is set)` : ""),
    passing: RESETS.includes(root.code ?? ""),
  };
};

const hub: Platform["hub"] = () => {
  const { HF_ENDPOINT, HF_HUB_OFFLINE = "", HF_TOKEN } = process.env;
  const address = HF_ENDPOINT?.trim() || HUB;
  if (!WEB_ADDRESS.test(address) || !URL.canParse(address))
    throw new Error(`HF_ENDPOINT must be an address such as ${HUB}, not ${quote(address, 100)}.`);
  return {
    address: address.replace(/\/+$/, ""),
    offline: /^(1|on|yes|true)$/i.test(HF_HUB_OFFLINE.trim()),
    token: HF_TOKEN?.trim(),
  };
};

export const platform: Platform = {
  fetch: (url, init) => (proxyVariable() ? fetchByProxy(url, init) : fetch(url, init)),
  whyUnreachable,
  hub,
  snapshot: findSnapshot,
  sleep,
  longestRequest: Infinity,
  hasher: () => createHash("sha256"),
  patience() {
    const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
    // A timer of more than 24 days fires at once.
    return seconds > 0 ? Math.min(seconds, 86_400) : PATIENCE;
  },
  sha256: (bytes) => Promise.resolve(createHash("sha256").update(bytes).digest("hex")),
  folder(source) {
    if (WEB_ADDRESS.test(source)) return URL.canParse(source) ? new URL(source) : undefined;
    const path = source.startsWith("file:") ? fileURLToPath(source) : resolve(source);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !found.isDirectory()) {
      throw new Error(`${quote(source, 300)} is a file. Name the model's folder.`);
    }
    return found && diskPlace(path);
  },
  store: (slot) => diskFolder(join(modelsFolder(), slot)),
  forget: () => rm(modelsFolder(), { recursive: true, force: true }),
};
