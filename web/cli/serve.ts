import { once } from "node:events";
import type { Stats } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import send from "send";
import { headersFor } from "./headers.ts";

const DEFAULT_PORT = 6464;

interface Refusal {
  status: number;
  headers?: Record<string, string>;
}

function refuse(response: ServerResponse, { status, headers }: Refusal): void {
  // Once part of a file has gone, only a broken connection tells the client that it is not whole.
  if (response.headersSent) return void response.destroy();
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.writeHead(status, headers).end();
}

/** HTTP reads "the last N bytes" of a shorter file as all of it, but `send` would refuse. */
function shortenSuffixes({ headers }: IncomingMessage, size: number): void {
  headers.range &&= headers.range.replace(/(?<=[=, ]-)\d+/g, (n) => `${Math.min(Number(n), size)}`);
}

/** Gives the folder to offer at model/, if there is one at the moment. */
type ModelFolder = () => string | undefined;

function answer(
  site: string,
  model: ModelFolder,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(response, { status: 405, headers: { Allow: "GET, HEAD" } });
  }
  function sendFirst(root: string, [path, ...others]: string[]): void {
    if (path === undefined) return refuse(response, { status: 404 });
    send(request, path, { root, index: false })
      .on("directory", () => sendFirst(root, others))
      .on("file", (_path: string, { size }: Stats) => shortenSuffixes(request, size))
      .on("headers", () => {
        // Browsers ask again each time, so a rebuild shows without a restart.
        const headers = { "Cache-Control": "no-cache", ...headersFor(path) };
        for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      })
      .on("error", (error: Refusal) => {
        // A file that vanishes after it was found has already set its headers.
        if (error.status === 404 && !response.hasHeader("ETag")) sendFirst(root, others);
        else refuse(response, error);
      })
      .pipe(response);
  }
  const path = (request.url ?? "").split(/[?#]/)[0].replace(/\/$/, "");
  const packed = path.startsWith("/model/") && model();
  if (packed) return sendFirst(packed, [path.slice("/model".length)]);
  sendFirst(site, [path, `${path}.html`, `${path}/index.html`]);
}

async function listen(folder: string, model: ModelFolder, port: number): Promise<Server> {
  const server = createServer((request, response) => answer(folder, model, request, response));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server.on("error", ({ message }) => console.error(`A connection failed: ${message}`));
}

/** Serves `folder` on loopback and prints its address. Without `port`, any free one will do. */
export async function serve(
  folder: string,
  port?: number,
  model: ModelFolder = () => undefined,
): Promise<Server> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw new RangeError(`port must be a whole number from 0 to 65535, not ${port}`);
  }
  const server = await listen(folder, model, port ?? DEFAULT_PORT).catch(
    (cause: NodeJS.ErrnoException) => {
      if (cause.code !== "EADDRINUSE") throw cause;
      if (port === undefined) return listen(folder, model, 0);
      throw new Error(`Port ${port} is in use. Choose another, or leave out --port.`, { cause });
    },
  );
  console.log(`Matrix Memory is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return server;
}
