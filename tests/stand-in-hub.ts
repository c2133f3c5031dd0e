/** A server for the tests of getting a model. It serves one folder, also as a hub would. */
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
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
}

/** Answers in the server's place, or gives false to leave it to the server. */
export type Fault = (asked: Asked, response: ServerResponse, body: Buffer) => unknown;

export function cutOff(response: ServerResponse, body: Buffer) {
  response.write(body.subarray(0, body.length >> 1), () => response.destroy());
  return true;
}

export function stall(response: ServerResponse, body: Buffer) {
  response.write(body.subarray(0, body.length >> 1));
  return true;
}

export function flipBit(response: ServerResponse, body: Buffer) {
  const copy = Buffer.from(body);
  // An odd byte holds a 16-bit weight's sign.
  copy[(copy.length >> 1) | 1] ^= 0x80;
  return response.end(copy);
}

export function webPage(response: ServerResponse) {
  for (const name of ["content-length", "content-range"]) response.removeHeader(name);
  return response.writeHead(200).end("\n<!DOCTYPE html><title>Sign in to use this network</title>");
}

export async function standInHub(folder: string) {
  const hub = {
    folder,
    origin: "",
    host: "",
    asked: [] as Asked[],
    ranges: true,
    stamps: true,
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
    if (path.startsWith("/api/")) return response.end(JSON.stringify({ sha: COMMIT }));
    const file = join(hub.folder, basename(path));
    const range = hub.ranges && /(\d+)-(\d+)/.exec(request.headers.range ?? "");
    const asked = { path, name: basename(path), start: range ? Number(range[1]) : 0 };
    hub.asked.push(asked);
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
