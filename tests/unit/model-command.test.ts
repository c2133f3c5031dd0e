// `matrix-memory model`, `ask`, `edit`, `copy --model` and the server's model/, run as a user would run them.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync, truncateSync, watch, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import { openModel } from "../../web/api/model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { COMMIT, failingAt, refuse } from "../stand-in-hub.ts";
import {
  cached,
  hubOf,
  manifestIn,
  newFolder,
  received,
  sample,
  tinyFolder,
} from "./model-sources.ts";

const CLI = join(ROOT, "dist", "lib", "cli.js");

/** Not `spawnSync`, which would stop this process's servers from answering. */
function command(...args: string[]): Promise<{ status: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

async function server(...flags: string[]) {
  const child = spawn(process.execPath, [CLI, "--port", "0", ...flags]);
  onTestFinished(() => void child.kill());
  const said = once(createInterface(child.stderr), "line");
  const [address] = /http:\S+/.exec(String(await once(child.stdout, "data")))!;
  return { address, said: String(await said) };
}

test("the command downloads from HF_ENDPOINT at one commit, shows progress and resumes", async () => {
  const hub = await hubOf(sample.checkpoint);
  hub.fault = (asked, response, body) =>
    asked.start > 0 ? refuse(response, 400) : failingAt(9e6)(asked, response, body);
  const failed = await command("model", "--from", "some/model");
  expect(failed).toMatchObject({ status: 2, stdout: "" });
  expect(failed.stderr).toMatch(
    /^Downloading some\/model from 127[^]*25%[^]*answered 400.*Run this again.*\n$/,
  );

  hub.fault = undefined;
  const { status, stdout, stderr } = await command("model", "--from", "some/model");
  const folder = dirname(cached(/manifest/)[0]);
  expect([status, stdout]).toEqual([0, `some/model is packed in ${folder} (8 MB)\n`]);
  expect(stderr).toContain("MB to go");
  expect(manifestIn(folder)).toMatchObject({ revision: COMMIT, id: manifestIn(sample.packed).id });
  expect(hub.asked.every(({ path }) => path.startsWith(`/some/model/resolve/${COMMIT}/`))).toBe(
    true,
  );
});

test("edit writes an adapter and an edit that ask applies, and never replaces another's files", async () => {
  const [from, folder] = [tinyFolder(), newFolder()];
  const [table, out] = [join(folder, "facts.csv"), join(folder, "out")];
  const edit = () => command("edit", table, "--out", out, "--from", from, "--json");
  writeFileSync(table, "Facts\ntemplate;subject;answer\nthe {} is;cat;the\n\nthe cat {};is;a\n");
  expect((await edit()).stderr).toMatch(/row 3 and row 5 conflict/);

  writeFileSync(table, "template,subject,answer\nthe {} is,cat,the\n");
  await edit();
  const made = await edit();
  expect(made).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Learned \d of 1 fact/) });
  expect(readdirSync(out)).toEqual([
    "adapter_config.json",
    "adapter_model.safetensors",
    "edit.json",
  ]);
  const [{ prompt, before, after }] = JSON.parse(made.stdout);
  const says = async (...flags) =>
    JSON.parse((await command("ask", prompt, "--from", from, "--json", ...flags)).stdout)
      .continuation;
  expect((await says()).startsWith(before) && (await says("--edits", out)).startsWith(after)).toBe(
    true,
  );
  expect(after).not.toBe(before);

  rmSync(join(out, "edit.json"));
  expect(await edit()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is in the way"),
  });
  expect((await command("ask", "a", "--edits", out)).stderr).toContain("Cannot read");
});

test("ask prints what openModel gives, as text that cannot control the terminal", async () => {
  const source = tinyFolder();
  await command("model", "--from", source);
  const prompt = "the \x1b[2J cat";
  const model = await openModel({ source });
  onTestFinished(() => model.close());
  const flags = ["--top", "3", "--tokens", "5"];
  expect(JSON.parse((await command("ask", prompt, ...flags, "--json")).stdout)).toMatchObject({
    tokens: await model.tokenize(prompt),
    next: await model.next(prompt, { top: 3 }),
    continuation: await model.complete(prompt, { tokens: 5 }),
  });
  const { stdout } = await command("ask", prompt, ...flags);
  expect(stdout).toMatch(/^next token +probability\n(.+ 0\.\d+\n){3}\nthe \\u001b\[2J cat/);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  const rows = (await command("ask", prompt, ...flags, "--csv")).stdout.trimEnd().split("\n");
  expect(rows[0]).toBe("id,text,probability");
  expect(rows.slice(1).map((row) => parseInt(row))).toEqual(
    (await model.next(prompt, { top: 3 })).map(({ id }) => id),
  );
  expect(await command("ask", "")).toEqual({
    status: 2,
    stdout: "",
    stderr: "matrix-memory: The prompt is empty\n",
  });
});

test("trace prints what openModel gives, by noise or by a swap", async () => {
  const source = tinyFolder();
  const model = await openModel({ source });
  onTestFinished(() => model.close());
  const trace = (...flags) => command("trace", "a cat is", "--from", source, ...flags);
  const noisy = ["--noise", "--subject", "cat", "--view", "mlp", "--answer", " no"];
  const options = { noise: true, subject: "cat", view: "mlp", answer: " no" } as const;
  expect(JSON.parse((await trace(...noisy, "--json")).stdout)).toMatchObject(
    await model.trace("a cat is", options),
  );
  const [header, ...rows] = (await trace("--against", "a dog is", "--csv")).stdout
    .trim()
    .split("\n");
  expect(header).toBe("layer,position,token,answer,probability,clean,spoilt");
  expect(rows.map((row) => Number(row.split(",").at(-3)))).toEqual(
    (await model.trace("a cat is", { against: "a dog is" })).restored.flat(),
  );
  expect((await trace(...noisy)).stdout).toMatch(/^" no" gets .*noise.*\n\nlayer +"a" +" " +"c"/);
  expect((await trace("--noise")).stderr).toContain("--noise with --subject");
});

test("a name that the hub does not have gets one line", async () => {
  (await hubOf(newFolder())).revisions = [];
  const { status, stderr } = await command("model", "--from", "no/such");
  expect(status).toBe(2);
  expect(stderr).toMatch(
    /^matrix-memory: "no\/such" is neither a folder nor a public model.*404\)\.\n$/,
  );
});

test("HTTP_PROXY is used, unless NO_PROXY names the host", async () => {
  const folder = tinyFolder();
  // The stand-in answers a request for another host's file as it would one for its own.
  const [proxy, hub] = [await hubOf(folder), await hubOf(folder)];
  vi.stubEnv("HTTP_PROXY", proxy.host);
  expect((await command("model", "--from", "some/model")).status).toBe(0);
  expect([proxy.asked.length > 0, hub.asked]).toEqual([true, []]);

  proxy.asked = [];
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  expect((await command("model", "--from", "other/model")).status).toBe(0);
  expect([proxy.asked, hub.asked.length > 0]).toEqual([[], true]);
});

test("HTTPS_PROXY is asked for a tunnel, and its refusal is reported", async () => {
  const { host } = await hubOf(newFolder());
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  vi.stubEnv("HF_ENDPOINT", `https://${host}`);
  vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${proxy.address().port}`);
  expect((await command("model")).stderr).toMatch(
    /^matrix-memory: Cannot reach.*407.*HTTPS_PROXY is set/,
  );
  expect(tunnels).toEqual([host]);
});

test("the server downloads nothing unasked, and offers model/ as soon as it is whole", async () => {
  const hub = await hubOf(newFolder());
  const { address, said } = await server();
  expect(said).toMatch(/model is missing.*"matrix-memory model" downloads it \(271 MB\)/);
  expect((await fetch(`${address}model/manifest.json`)).status).toBe(404);

  await command("model", "--from", sample.packed);
  expect((await received(await findModel({ beside: `${address}model/` }))).digest).toBe(
    sample.digest,
  );
  expect((await fetch(`${address}model/..%2fchosen.json`)).status).toBe(403);
  expect(hub.asked).toEqual([]);
});

test("offline, a server that is to fetch the model says one line and goes on", async () => {
  (await hubOf(newFolder())).close();
  const { address, said } = await server("--model");
  expect(said).toMatch(
    /^The article runs, but the language model is missing.*connection was refused\.$/,
  );
  expect((await fetch(address)).status).toBe(200);
});

test("copy --model writes the model, a plain copy leaves it, and another model replaces it", async () => {
  const hub = await hubOf(newFolder());
  const [target, shards] = [
    newFolder(),
    () => readdirSync(model).filter((name) => name.endsWith(".bin")),
  ];
  const model = join(target, "model");
  await command("model", "--from", sample.packed);
  expect((await command("copy", target, "--model")).stderr).toContain(
    `Using ${manifestIn(sample.packed).name}`,
  );
  await command("copy", target);
  expect((await received(await findModel({ source: model }))).digest).toBe(sample.digest);
  expect(existsSync(join(model, "NOTICE.txt"))).toBe(true);

  // What Ctrl-C leaves, now and in earlier releases.
  writeFileSync(join(target, ".matrix-memory.partial"), "half");
  truncateSync(join(model, shards()[1]), 1000);
  expect(await command("copy", target, "--model")).toMatchObject({ status: 0 });
  expect(existsSync(join(target, ".matrix-memory.partial"))).toBe(false);
  expect((await received(await findModel({ source: model }))).digest).toBe(sample.digest);

  await command("model", "--from", tinyFolder());
  await command("copy", target, "--model");
  expect(shards()).toHaveLength(1);

  // Neither damage nor a deleted model is passed over for the default.
  const [shard] = cached(new RegExp(shards()[0]));
  writeFileSync(shard, "damaged");
  expect(await command("copy", target, "--model")).toMatchObject({ status: 2 });
  rmSync(shard);
  expect((await command("copy", target, "--model")).stderr).toContain("no longer whole");
  expect(hub.asked).toEqual([]);
});

test("copy --model finishes after it has been interrupted", async () => {
  await command("model", "--from", sample.packed);
  const target = newFolder();
  const child = spawn(process.execPath, [CLI, "copy", target, "--model"]);
  const watcher = watch(target, (_event, name) => name === "model" && child.kill("SIGINT"));
  await once(child, "exit").finally(() => watcher.close());
  expect(await command("copy", target, "--model")).toMatchObject({ status: 0 });
  const source = join(target, "model");
  expect((await received(await findModel({ source }))).digest).toBe(sample.digest);
});
