// What crosses between C++ and TypeScript: its generated types, and its checks at run time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/shell.ts";
import { unpacked } from "../../web/engine/runtime/arrays.ts";
import { Cache } from "../../web/engine/runtime/cache.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";

const engine = openEngine();

/** Whether each line, alone, passes the project's type check. */
function typeCheck(lines: string[]): boolean[] {
  const file = join(ROOT, "web", "engine", "runtime", "trial.ts");
  const preamble = `import type { Engine } from "./engine.ts"; declare const engine: Engine;`;
  const config = JSON.parse(readFileSync(join(ROOT, "tsconfig.json"), "utf8"));
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (path) => (path === file ? [preamble, ...lines].join("\n") : readFile(path));
  const program = ts.createProgram([file], { ...options, types: [] }, host);
  const source = program.getSourceFile(file);
  const failing = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => source.getLineAndCharacterOfPosition(start).line);
  expect(failing).not.toContain(0);
  return lines.map((_, i) => !failing.includes(i + 1));
}

test("a wrong binding name, argument or result field fails the type check", () => {
  const sweep = `stores: ["relu"], dim: 8`;
  const cases = {
    [`(await engine.call("capacities", { ${sweep} }))[0].capacity?.toFixed();`]: true,
    [`await engine.call("constructMlp", { method: "trained", task: { units: 1, seed: 0 } });`]: true,
    [`await engine.call("capacites", { ${sweep} });`]: false,
    [`await engine.call("capacities", { stores: ["relu"] });`]: false,
    [`await engine.call("capacities", { stores: ["relu"], dim: "8" });`]: false,
    [`await engine.call("capacities", { stores: ["relu9"], dim: 8 });`]: false,
    [`await engine.call("capacities", { ${sweep}, sharpnes: 2 });`]: false,
    [`const held = { count: 5, cuont: 5 }; await engine.call("argmaxCircle", held);`]: false,
    [`await engine.call("readMlp", { state: [], task: { units: 1, seed: 0, sqared: true } });`]: false,
    [`(await engine.call("capacities", { ${sweep} }))[0].capcity;`]: false,
    [`(await engine.call("capacities", { ${sweep} }))[0].capacity.toFixed();`]: false,
  };
  const passed = typeCheck(Object.keys(cases));
  expect(Object.fromEntries(Object.keys(cases).map((line, i) => [line, passed[i]]))).toEqual(cases);
});

test("the generated types carry the core's comments", () => {
  const types = readFileSync(join(ROOT, "build", "generated", "bindings.ts"), "utf8");
  expect(types).toContain(
    "/** The median of the single queries' ratios. */\n  medianRatio: number;",
  );
  expect(types).toContain("/** key · query */\n  overlap: number;");
});

describe("at run time", () => {
  const database = { subjects: 1, predicates: 1, objects: 1 };
  const pictures = { stores: ["relu"], dim: 2, memories: 1, seed: 0 };

  test.each([
    ["argmaxCircle", {}, "count must be a number, not undefined"],
    ["argmaxCircle", { count: 3.5 }, /^count must be a whole number.*not 3\.5$/],
    ["onePair", { key: [1], value: [1, 0], query: [1, 0] }, "key must be two numbers"],
    [
      "recallPictures",
      { ...pictures, silhouettes: { data: [1, 2, 3], dim: 2 } },
      /silhouettes holds 3 .* rows of 2/,
    ],
    ["recallPictures", pictures, "silhouettes must be { data, dim }, not undefined"],
    ["rankBounds", { database: 7 }, "database must be an object, not 7"],
    ["rankBounds", { database: { ...database, answers: [0.5] } }, /answers .*whole.*0\.5/],
    [
      "capacities",
      { stores: ["relu"], dim: 2, memories: ["1"] },
      'memories must be numbers, not "1"',
    ],
    ["constructMlp", { method: "magic", task: {} }, /"magic".*random-features/],
    ["attentionLookup", { token: 1, softmax: 1, tied: true }, "softmax must be true or false"],
  ])("%s refuses %j by name", async (name, args, message) => {
    const error = await engine.call(name, args).catch((error) => error);
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toMatch(message);
  });

  test("a binding that does not exist is named", async () => {
    await expect(engine.call("nothing", {})).rejects.toThrow("no binding named nothing");
  });

  test("a matrix keeps its rows, and an empty optional is null", async () => {
    const { data, dim } = await engine.call("sampleKeys", {
      count: 3,
      dim: 2,
      keySkew: 0,
      seed: 0,
    });
    expect([data.length, dim]).toEqual([6, 2]);
    const zeros = [
      [0, 0],
      [0, 0],
    ];
    const recall = await engine.call("planarRecall", { keys: zeros, values: zeros, target: 0 });
    expect(unpacked(recall)).toMatchObject({ gram: zeros, matrix: zeros, angle: null });
  });
});

test("caches keep apart, share one budget, and drop what was used longest ago", async () => {
  const [first, second] = [new Cache(), new Cache()];
  const third = () => ({ low: new Uint8Array(6 * 2 ** 20) });
  first.set("a", third());
  second.set("b", third());
  expect(second.get("a")).toBeUndefined();
  await first.obtain("a", () => Promise.reject(new Error("It was not kept")));
  first.set("c", third());
  expect([first.get("a"), second.get("b"), first.get("c")].map(Boolean)).toEqual([
    true,
    false,
    true,
  ]);
});
