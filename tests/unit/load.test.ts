// Data that loads on demand, from a server of the test's own.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { loadData } from "../../web/kit/load/data.ts";

/** Each request waits here until the test answers it. */
const waiting = [];
const server = createServer((_request, response) => waiting.push(response));
const text = (file) => file.text();

async function nextRequest() {
  await expect.poll(() => waiting.length).toBe(1);
  return waiting.pop();
}

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubGlobal("document", { baseURI: `http://127.0.0.1:${server.address().port}/` });
});
afterAll(() => {
  vi.unstubAllGlobals();
  server.closeAllConnections();
  server.close();
});

test("a file is fetched once for all who ask, and each hears its progress", async () => {
  const heard = [[], []];
  const loads = heard.map((list) => loadData("a", text, { progress: (share) => list.push(share) }));
  const response = await nextRequest();
  response.writeHead(200, { "content-length": 4 }).write("a");
  await expect.poll(() => heard).toEqual([[0.25], [0.25]]);
  response.end("bcd");
  expect(await Promise.all([...loads, loadData("a", text)])).toEqual(["abcd", "abcd", "abcd"]);
  expect(heard).toEqual([
    [0.25, 1],
    [0.25, 1],
  ]);
  expect(await loadData("a", text)).toBe("abcd");
});

test("one who gives up does not stop the others, and the last one stops the download", async () => {
  const [first, second, third] = [1, 2, 3].map(() => new AbortController());
  const [left, stayed] = [first, second].map(({ signal }) => loadData("b", text, { signal }));
  const response = await nextRequest();
  first.abort(new Error("Enough"));
  await expect(left).rejects.toThrow("Enough");
  response.end("whole");
  expect(await stayed).toBe("whole");
  second.abort();
  expect(await loadData("b", text)).toBe("whole");

  const alone = loadData("c", text, { signal: third.signal });
  const closed = once(await nextRequest(), "close");
  third.abort(new Error("Enough"));
  const again = loadData("c", text);
  await expect(alone).rejects.toThrow("Enough");
  await closed;
  (await nextRequest()).end("afresh");
  expect(await again).toBe("afresh");
});

test.each([
  ["missing", (response) => response.writeHead(404).end(), "the server answered 404."],
  ["refused", (response) => response.destroy(), "the network"],
  [
    "cut",
    (response) =>
      response.writeHead(200, { "content-length": 9 }).write("[", () => response.destroy()),
    "the network",
  ],
  ["home-page", (response) => response.end("<!DOCTYPE html>"), "it is not the file"],
  ["garbled", (response) => response.end("[1,"), "it is not the file"],
])("a %s file is named with its cause, and can be tried again", async (path, answer, cause) => {
  const load = () => loadData(path, async (file) => JSON.parse(await file.text()));
  const failure = expect(load()).rejects.toThrow(`Could not load ${path}: ${cause}`);
  answer(await nextRequest());
  await failure;
  const retried = load();
  (await nextRequest()).end("[1]");
  expect(await retried).toEqual([1]);
});
