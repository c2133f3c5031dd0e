// The server runs in this process, so anything that would kill it fails the run.
import { once } from "node:events";
import fs, { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request, type IncomingMessage, type Server } from "node:http";
import { connect, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { serve } from "../../web/cli/serve.ts";

const DIGITS = "0123456789";
const LARGE = 20_000_000;

const scratch = mkdtempSync(join(tmpdir(), "matrix-memory-"));
const site = join(scratch, "site");
const openFile = fs.createReadStream;
let server: Server;
let port: number;

function write(path: string, content: string | Buffer) {
  mkdirSync(dirname(join(site, path)), { recursive: true });
  writeFileSync(join(site, path), content);
}

/** Unlike `fetch`, this sends the path as it is written. */
async function start(path: string, headers = {}, method = "GET"): Promise<IncomingMessage> {
  const asked = request({ host: "127.0.0.1", port, path, headers, method, agent: false }).end();
  return (await once(asked, "response"))[0];
}

async function ask(path: string, headers = {}, method = "GET") {
  const response = await start(path, headers, method);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

beforeAll(async () => {
  for (const page of ["index", "key-lab", "notes/index", "data"]) write(`${page}.html`, page);
  write("data/two words.json", "{}");
  write("digits.txt", DIGITS);
  write("empty.txt", "");
  write("script.js", "");
  write("large.bin", Buffer.alloc(LARGE, DIGITS));
  write("../site.html", "private");
  write("../site-private/secret.txt", "private");
  symlinkSync("loop", join(site, "loop"));
  vi.spyOn(console, "log").mockImplementation(() => {});
  server = await serve(site, 0);
  ({ port } = server.address() as AddressInfo);
});

afterEach(async () => {
  vi.restoreAllMocks();
  expect((await ask("/")).body).toBe("index");
});

afterAll(() => {
  server.close();
  rmSync(scratch, { recursive: true });
});

test("it listens on loopback only", () => {
  expect(server.address()).toMatchObject({ address: "127.0.0.1" });
});

test.each([
  ["/?a=b/c", "index"],
  ["/index", "index"],
  ["/key-lab.html?a=%", "key-lab"],
  ["/key-lab", "key-lab"],
  ["/key-lab/", "key-lab"],
  ["//key-lab", "key-lab"],
  ["/notes", "notes/index"],
  ["/notes/", "notes/index"],
  ["/data", "data"],
  ["/data/two%20words.json", "{}"],
  ["/empty.txt", ""],
])("%s is served", async (path, body) => {
  expect(await ask(path)).toMatchObject({ status: 200, body });
});

test.each([
  ["/key-lab", "text/html; charset=utf-8"],
  ["/script.js", "text/javascript; charset=utf-8"],
  ["/large.bin", "application/octet-stream"],
])("%s is %s", async (path, type) => {
  expect((await ask(path, {}, "HEAD")).headers["content-type"]).toBe(type);
});

test.each([
  ["/missing", 404],
  ["/digits.txt/more", 404],
  [`/${"a".repeat(5000)}`, 404],
  ["*", 404],
  ["/%", 400],
  ["/%00", 400],
  ["/../site.html", 403],
  ["/../site-private/secret.txt", 403],
  ["/%2e%2e%2fsite-private%2fsecret.txt", 403],
  ["/loop", 500],
])("bad path %# is refused", async (path, status) => {
  expect(await ask(path)).toMatchObject({ status, body: "" });
});

test.each(["POST", "PUT", "DELETE", "OPTIONS", "TRACE"])("%s is not allowed", async (method) => {
  const refusal = { status: 405, headers: { allow: "GET, HEAD" } };
  expect(await ask("/digits.txt", {}, method)).toMatchObject(refusal);
});

test("what is not HTTP is refused", async () => {
  expect(await text(connect(port, "127.0.0.1").end("\0hello\r\n\r\n"))).toMatch(/^HTTP\/1.1 400/);
});

test("an unchanged file is not sent twice, and a rebuilt one is", async () => {
  write("rebuilt.txt", "old");
  const { headers } = await ask("/rebuilt.txt");
  expect(headers["cache-control"]).toBe("no-cache");
  const cached = { "if-none-match": headers.etag };
  expect((await ask("/rebuilt.txt", cached)).status).toBe(304);
  write("rebuilt.txt", "newer");
  expect(await ask("/rebuilt.txt", cached)).toMatchObject({ status: 200, body: "newer" });
  const resumed = { range: "bytes=1-", "if-range": headers.etag };
  expect(await ask("/rebuilt.txt", resumed)).toMatchObject({ status: 200, body: "newer" });
});

describe("ranges", () => {
  test.each([
    ["2-5", 2, 5],
    ["0-0", 0, 0],
    ["7-", 7, 9],
    ["7-99999999999999999999999", 7, 9],
    ["-5", 5, 9],
    ["-10", 0, 9],
    ["-11", 0, 9],
    ["0-2,3-4", 0, 4],
    ["50-60, -2", 8, 9],
  ])("bytes=%s is bytes %i to %i", async (range, first, last) => {
    const headers = {
      "content-range": `bytes ${first}-${last}/10`,
      "content-length": String(last - first + 1),
    };
    const asked = { range: `bytes=${range}` };
    const body = DIGITS.slice(first, last + 1);
    expect(await ask("/digits.txt", asked)).toMatchObject({ status: 206, headers, body });
    expect(await ask("/digits.txt", asked, "HEAD")).toMatchObject({ headers, body: "" });
  });

  test.each([
    ["digits", "5-2", 10],
    ["digits", "10-", 10],
    ["digits", "-0", 10],
    ["empty", "0-", 0],
    ["empty", "-5", 0],
  ])("%s.txt has no bytes=%s", async (name, range, size) => {
    expect(await ask(`/${name}.txt`, { range: `bytes=${range}` })).toMatchObject({
      status: 416,
      headers: { "content-range": `bytes */${size}` },
      body: "",
    });
  });

  test.each(["bytes=0-1,5-6", "bytes=", "bytes=-", "bytes=a-b", "bytes=1--2", "lines=1-2"])(
    "%s gets the whole file",
    async (range) => {
      expect(await ask("/digits.txt", { range })).toMatchObject({ status: 200, body: DIGITS });
    },
  );

  test("the end of a large file", async () => {
    expect((await ask("/large.bin", { range: `bytes=${LARGE - 3}-` })).body).toBe("789");
  });
});

describe("a transfer that goes wrong", () => {
  test("the file is closed when the client hangs up", async () => {
    const opened = vi.spyOn(fs, "createReadStream");
    const response = await start("/large.bin");
    const file = opened.mock.results[0].value;
    const closed = once(file, "close");
    response.destroy();
    await closed;
    expect(file.bytesRead).toBeLessThan(LARGE);
  });

  test("a file that vanishes as it is opened is not found", async () => {
    write("brief.txt", DIGITS);
    vi.spyOn(fs, "createReadStream").mockImplementationOnce((path, options) => {
      rmSync(path);
      return openFile(path, options);
    });
    expect(await ask("/brief.txt", { range: "bytes=1-2" })).toMatchObject({
      status: 404,
      body: "",
    });
  });

  test("a read that fails half way breaks the connection", async () => {
    const file = new PassThrough();
    vi.spyOn(fs, "createReadStream").mockReturnValueOnce(file as any);
    file.write("01234");
    const response = await start("/digits.txt");
    file.destroy(Object.assign(new Error("The disk failed"), { code: "EIO" }));
    await expect(text(response)).rejects.toThrow("aborted");
  });
});
