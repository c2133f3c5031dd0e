/** A server for the tests of getting a model. It serves one folder, also as a hub would. */
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";

export const COMMIT = "c0ffee".padEnd(40, "0");

/** With these sizes the tiny checkpoint packs into three shards. */
export const THREE_SHARDS = { vocab_size: 160_000 };

export interface Asked {
  path: string;
  name: string;
  /** Where in the file the answer starts. */
  start: number;
  authorization?: string;
}

/** Answers in the server's place, or gives false to leave it to the server. */
export type Fault = (asked: Asked, response: ServerResponse, body: Buffer) => unknown;

export function refuse(response: ServerResponse, status: number, headers = {}) {
  return response.writeHead(status, { "content-length": 0, ...headers }).end();
}

/** Sends a file only as far as byte `at`, and then breaks the connection. */
export function failingAt(
  at: number,
  end = (response: ServerResponse): unknown => response.destroy(),
) {
  return ({ start }: Asked, response: ServerResponse, body: Buffer) => {
    if (start + body.length <= at) return false;
    response.flushHeaders();
    response.write(body.subarray(0, Math.max(0, at - start)), () => end(response));
    return true;
  };
}

/** Changes the sign of the 16-bit weight at byte `at`. */
export function flippingAt(at: number) {
  return ({ start }: Asked, response: ServerResponse, body: Buffer) => {
    const copy = Buffer.from(body);
    copy[(at | 1) - start] ^= 0x80;
    return response.end(copy);
  };
}

export function webPage(response: ServerResponse) {
  for (const name of ["content-length", "content-range"]) response.removeHeader(name);
  return response.writeHead(200).end("\n<!DOCTYPE html><title>Sign in to use this network</title>");
}

/** A file's hash as the hub gives it: SHA-256 for weights, and Git's for the rest. */
export function hashOf(file: string) {
  const bytes = readFileSync(file);
  const large = file.endsWith(".safetensors");
  const hash = large ? createHash("sha256") : createHash("sha1").update(`blob ${bytes.length}\0`);
  return hash.update(bytes).digest("hex");
}

function listing(folder: string, tree: boolean) {
  return readdirSync(folder).map((name) => {
    const [hash, large] = [hashOf(join(folder, name)), name.endsWith(".safetensors")];
    if (tree)
      return { path: name, ...(large ? { oid: COMMIT, lfs: { oid: hash } } : { oid: hash }) };
    return {
      rfilename: name,
      ...(large ? { blobId: COMMIT, lfs: { sha256: hash } } : { blobId: hash }),
    };
  });
}

export async function standInHub(folder: string) {
  const hub = {
    folder,
    origin: "",
    host: "",
    asked: [] as Asked[],
    ranges: true,
    stamps: true,
    /** The paths asked of its API, and the revisions that it has. */
    records: [] as string[],
    revisions: ["main", COMMIT],
    apiStatus: 200,
    /** Whether a model's record has its hashes. Otherwise only its tree does, as on some mirrors. */
    blobs: true,
    /** The origin that it redirects to for weights. */
    cdn: undefined as string | undefined,
    fault: undefined as Fault | undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const server = createServer((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-expose-headers", "content-range, etag");
    const path = new URL(request.url!, hub.origin).pathname;
    if (path.startsWith("/api/")) {
      hub.records.push(path);
      if (hub.apiStatus !== 200) return response.writeHead(hub.apiStatus).end();
      if (path.includes("/tree/")) return response.end(JSON.stringify(listing(hub.folder, true)));
      if (!hub.revisions.includes(decodeURIComponent(basename(path))))
        return response.writeHead(404).end();
      const siblings = hub.blobs ? listing(hub.folder, false) : undefined;
      return response.end(JSON.stringify({ sha: COMMIT, siblings }));
    }
    const file = join(hub.folder, basename(path));
    const range = hub.ranges && /(\d+)-(\d+)/.exec(request.headers.range ?? "");
    const { authorization } = request.headers;
    const asked = {
      path,
      name: basename(path),
      start: range ? Number(range[1]) : 0,
      authorization,
    };
    hub.asked.push(asked);
    if (hub.cdn && path.endsWith(".safetensors"))
      return response
        .writeHead(302, { location: hub.cdn + path, "x-linked-etag": `"${hashOf(file)}"` })
        .end();
    if (!existsSync(file)) return response.writeHead(404).end();

    const whole = readFileSync(file);
    const body = range ? whole.subarray(asked.start, Number(range[2]) + 1) : whole;
    if (range) {
      response.statusCode = 206;
      const last = asked.start + body.length - 1;
      response.setHeader("content-range", `bytes ${asked.start}-${last}/${whole.length}`);
    }
    response.setHeader("content-length", body.length);
    if (hub.stamps) response.setHeader("etag", `"${statSync(file).mtimeMs}"`);
    if (!hub.fault?.(asked, response, body)) response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hub.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  hub.origin = `http://${hub.host}`;
  return hub;
}
