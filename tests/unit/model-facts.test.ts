/** Tracing, units and edits on a tiny random checkpoint, and the first two on the real model. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openModel, type Model } from "../../web/api/model.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { realModel } from "../model.ts";
import { tinyLoader, writeTinyCheckpoint } from "./tiny-model.ts";

describe("a tiny model", () => {
  const folder = mkdtempSync(join(tmpdir(), "mm-facts-"));
  const FACT = { template: "the {} is", subject: "cat", answer: "the" };
  let model: Model;
  beforeAll(async () => {
    writeTinyCheckpoint(folder);
    model = await openModel({ source: folder });
  });
  afterAll(() => {
    model.close();
    rmSync(folder, { recursive: true });
  });

  const chanceOf = async (prompt, id, options = {}) =>
    (await model.next(prompt, { top: 260, ...options })).find((token) => token.id === id)
      .probability;

  test.each([
    ["a cat is", "a dog is", [0, 1, 2, 3, 4, 5, 6, 7]],
    ["a horse is", "a cow is", [0, 1, null, null, 2, 3, 4, 5, 6, 7]],
    ["a cow is", "a horse is", [0, 1, 4, 5, 6, 7, 8, 9]],
    ["ox is", "yak is", [0, 2, 3, 4, 5]],
    ["a b", "a bc", [0, 1, 3]],
    ["a bc", "a b", [0, 1, null, 2]],
    ["x", "a b", [2]],
    ["a b", "x", [null, null, 0]],
  ])(
    "traces %j against %j from one run's answer to the other's",
    async (prompt, against, partners) => {
      const trace = await model.trace(prompt, { against });
      const [answer] = await model.next(prompt, { top: 1 });
      const none = await chanceOf(against, answer.id);
      expect(trace).toMatchObject({
        tokens: await model.tokenize(prompt),
        answer,
        partners,
        against: { probability: none },
      });
      // After the last layer, the last token's stream is all that matters.
      expect(trace.restored).toHaveLength(3);
      expect(trace.restored[2]).toEqual([
        ...Array(partners.length - 1).fill(none),
        answer.probability,
      ]);
      expect(new Set(trace.restored[0]).size).toBeGreaterThan(
        Math.min(1, against.length - 2, prompt.length - 1),
      );
    },
  );

  test("has a lens for every layer and token, and refuses what it cannot look at", async () => {
    const { tokens, guesses } = await model.lens("a cat");
    expect(tokens).toEqual(await model.tokenize("a cat"));
    expect(guesses.map((layer) => layer.map(({ length }) => length))).toEqual(
      Array(3).fill(Array(5).fill(5)),
    );
    expect(guesses[2][2]).toEqual(await model.next("a c", { top: 5 }));
    await expect(model.lens("")).rejects.toThrow("The prompt is empty");
    await expect(model.lens("a", { top: 0 })).rejects.toThrow("top must be");
    await expect(model.lens("a", { tops: 1 })).rejects.toThrow("tops");
    await expect(model.lens("a", { signal: AbortSignal.abort() })).rejects.toThrow("abort");
    await expect(model.units("a", { answer: "" })).rejects.toThrow("The answer is empty");
  });

  test("restoring five MLPs in three layers restores them all, as a plain replacement does", async () => {
    const tiny = await startModel(tinyLoader());
    const trace = await tiny.run("trace", {
      prompt: "a cat",
      against: "a cut",
      activation: "mlp",
      reach: 2,
    });
    const ids = (tokens) => tokens.map(({ id }) => id);
    const record = [0, 1, 2].map((layer) => ({ activation: "mlp" as const, layer, token: 3 }));
    const [{ recorded }] = await tiny.read([{ tokens: ids(trace.tokens), record }]);
    const replace = record.map((site, i) => ({ ...site, values: recorded[i] }));
    const [{ watched }] = await tiny.read([
      { tokens: ids(trace.against.tokens), replace, watch: [trace.answer.id] },
    ]);
    tiny.close();
    expect(trace.restored.map((row) => row[3])).toEqual(Array(3).fill(watched[0]));
  });

  test("lists units strongest first, and silencing them lowers the answer for that call alone", async () => {
    const before = await model.next("the cat");
    const units = await model.units("the cat");
    expect(units).toHaveLength(20);
    expect(units).toEqual(units.toSorted((a, b) => b.contribution - a.contribution));
    expect(await model.units("the cat", { top: 300 })).toHaveLength(300);
    expect(await chanceOf("the cat", before[0].id, { silence: units })).toBeLessThan(
      before[0].probability / 2,
    );
    expect(await model.next("the cat", { silence: [] })).toEqual(before);
  });

  test.each(["outer-product", "least-squares"] as const)(
    "a %s edit is plain data, and changes only the calls that are given it",
    async (store) => {
      const before = await model.next("the cat is");
      const edit = await model.edit({
        template: "the cat {}",
        subject: "is",
        answer: "the",
        layer: 1,
        store,
      });
      const copy = JSON.parse(JSON.stringify(edit));
      expect(copy).toEqual(edit);
      expect(edit).toMatchObject({ version: 2, store, layer: 1, token: 7, rank: 1 });
      expect(await chanceOf("the cat is", 258, { edits: [copy] })).toBe(edit.probability);
      expect(edit.probability).toBeGreaterThan(3 * edit.search[0]);
      expect(await model.next("the cat is")).toEqual(before);
    },
  );

  test("a space before the answer changes nothing", async () => {
    expect((await model.edit({ ...FACT, answer: " the" })).value).toEqual(
      (await model.edit(FACT)).value,
    );
  });

  test.each([
    [{}, 2, "question"],
    [{ layer: 1 }, 1, "subject"],
    [{ under: "subject" }, 0, "subject"],
    [{ under: "question", layer: 0 }, 0, "question"],
  ] as const)("with %j it is filed in layer %i, under the %s", async (given, layer, under) => {
    expect(await model.edit({ ...FACT, ...given })).toMatchObject({ layer, under });
  });

  test("says that an answer was not learned where nothing can carry it, and changes nothing", async () => {
    const edit = await model.edit({ ...FACT, layer: 2, under: "subject" });
    expect(edit).toMatchObject({ learned: false, value: Array(48).fill(0) });
  });

  test("an edit is refused by other weights of the same sizes, and by no other copy of its own", async () => {
    const edits = [await model.edit(FACT)];
    const [copy, other] = ["copy", "other"].map((name) => join(folder, name));
    for (const one of [copy, other]) {
      mkdirSync(one);
      writeTinyCheckpoint(one);
    }
    const bytes = readFileSync(join(other, "model.safetensors"));
    bytes[bytes.length - 1001] ^= 0x80;
    writeFileSync(join(other, "model.safetensors"), bytes);
    const [same, changed] = [await openModel({ source: copy }), await openModel({ source: other })];
    expect(await same.next("a", { edits })).toEqual(await model.next("a", { edits }));
    for (const call of [
      () => changed.next("a", { edits }),
      () => changed.edit({ ...FACT, edits }),
      () => changed.review(edits),
      () => changed.adapter(edits),
    ])
      await expect(call()).rejects.toThrow("edits[0] was made for other weights");
    same.close();
    changed.close();
  });

  test("a review drops a fact that a later one replaced, and a spared opening is not taught", async () => {
    const first = await model.edit(FACT);
    const spare = ["We know that a cat was"];
    const later = { ...FACT, template: "a {} was", answer: "a", also: [FACT.template] };
    const second = await model.edit({ ...later, spare, edits: [first] });
    const rows = await model.review([first, second]);
    expect(new Set(rows.map(({ fact }) => fact))).toEqual(new Set([1, null]));
    const says = (edits) => model.complete(spare[0], { tokens: 1, edits });
    expect(await says([first, second])).toBe(await says([first]));
  });

  test("teaching and reviewing report progress that rises to 1, and rows as they come", async () => {
    const [taught, reviewed, told] = [[], [], []];
    const edit = await model.teach([FACT, FACT, { ...FACT, subject: "dog", answer: "a" }], {
      onProgress: (share) => taught.push(share),
    });
    const rows = await model.review([edit], {
      prompts: ["a bird"],
      onProgress: (share) => reviewed.push(share),
      onRow: (row) => told.push(row),
    });
    for (const shares of [taught, reviewed]) {
      expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
      expect(shares.at(-1)).toBe(1);
    }
    expect(told).toEqual(rows);
    expect(edit.facts).toHaveLength(3);
    expect(rows.slice(0, 2).map(({ prompt }) => prompt)).toEqual(["the cat is", "the dog is"]);
    expect(rows.at(-1)).toMatchObject({ kind: "yours", prompt: "a bird" });
  });

  test("each stops when aborted, and the model goes on", async () => {
    const long = "x".repeat(100);
    const calls = [
      (signal) => model.trace(`a${long}`, { against: `b${long}`, signal }),
      (signal) => model.units(long, { signal }),
      (signal) => model.edit({ ...FACT, signal }),
      (signal) => model.teach([FACT], { signal }),
      (signal) => model.review([], { prompts: [long], signal }),
    ];
    for (const call of calls) {
      const control = new AbortController();
      const asked = call(control.signal);
      control.abort(new Error("Enough"));
      await expect(asked).rejects.toThrow("Enough");
    }
    expect(await model.next("the")).toHaveLength(10);
  });

  const EDIT = { version: 1, layer: 0, key: Array(100).fill(0), value: Array(48).fill(0) };
  test.each([
    [() => model.trace("a", { against: "a" }), "The two sentences are the same"],
    [() => model.trace("a", {} as never), "trace needs against, or noise and a subject"],
    [() => model.trace("a", undefined), "trace takes an object of options"],
    [() => model.trace("a", { against: "" }), "against is empty"],
    [
      () => model.trace("a".repeat(129), { against: "b" }),
      "129 tokens, and a trace takes at most 128",
    ],
    [() => model.units("a", { top: 301 }), "top must be a whole number from 1 to 300, not 301"],
    [() => model.units(""), "The prompt is empty"],
    [() => model.edit({ ...FACT, template: "the cat is" }), "must hold {} for the subject"],
    [() => model.edit({ ...FACT, template: "{} {}" }), "only once"],
    [() => model.edit({ ...FACT, subject: " " }), "The subject is empty"],
    [() => model.edit({ ...FACT, answer: "" }), "The answer is empty"],
    [() => model.edit({ ...FACT, answer: "x".repeat(130) }), "an edit takes at most 128"],
    [() => model.edit({ ...FACT, layer: 3 }), "layer must be a whole number from 0 to 2, not 3"],
    [() => model.edit({ ...FACT, store: "softmax" as never }), 'or outer-product, not "softmax"'],
    [() => model.edit({ ...FACT, keep: "dog" as never }), "keep must be an array, not string"],
    [() => model.edit({ ...FACT, keep: ["dog", ""] }), "keep[1] is empty"],
    [() => model.edit({ ...FACT, under: "answer" as never }), "under must be question or subject"],
    [() => model.edit({ ...FACT, also: ["the dog is"] }), "must hold {} for the subject"],
    [() => model.edit({ ...FACT, spare: ["the cat is"] }), "cannot both change and be spared"],
    [() => model.teach([]), "The number of facts must be a whole number from 1 to 1000, not 0"],
    [() => model.teach(Array(1001).fill(FACT)), "from 1 to 1000, not 1001"],
    [() => model.teach([FACT, { ...FACT, answer: "" }]), "In row 2: The answer is empty"],
    [
      () => model.teach([FACT, { ...FACT, subject: 3 as never }]),
      "facts[1].subject must be a string",
    ],
    [
      () =>
        model.teach([
          FACT,
          { ...FACT, subject: "dog" },
          { template: "{} is ", subject: "the cat", answer: "a" },
        ]),
      "row 1 and row 3 conflict",
    ],
    [() => model.review([], { prompts: [""] }), "prompts[0] is empty"],
    [() => model.adapter([{ ...EDIT, value: Array(48).fill(1e39) } as never]), "is damaged"],
    [() => model.review([{ ...EDIT, ...FACT, template: "no" } as never]), "a template lacks {}"],
    [() => model.adapter([]), "needs at least one edit"],
    [() => model.edit({ ...FACT, target: "x" } as never), 'unknown option "target"'],
    [
      () => model.next("a", { silence: [{ layer: 0, unit: 100 }] }),
      "silence[0].unit must be a whole number from 0 to 99",
    ],
    [() => model.next("a", { silence: [3 as never] }), "silence[0] must have a layer and a unit"],
    [() => model.next("a", { edits: EDIT as never }), "edits must be an array"],
    [
      () => model.next("a", { edits: [Promise.resolve(EDIT) as never] }),
      "edits[0] must be what edit() resolves to",
    ],
    [
      () => model.next("a", { edits: [{ ...EDIT, version: 3 } as never] }),
      "has version 3, and needs a newer",
    ],
    [
      () => model.complete("a", { edits: [{ ...EDIT, key: [1] } as never] }),
      "made for another model",
    ],
    [
      () => model.complete("a", { edits: [{ ...EDIT, value: Array(48).fill(null) } as never] }),
      "is damaged",
    ],
  ])("refusal %# names its cause", async (call, message) => {
    await expect(call()).rejects.toThrow(message);
    await expect(call()).rejects.toBeInstanceOf(RangeError);
  });
});

const real = realModel();

describe.skipIf("missing" in real)("the real model", () => {
  const template = "The capital of {} is the city of";
  const about = (subject) => template.replace("{}", subject);
  const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
  let model: Model;
  beforeAll(async () => void (model = await openModel({ source: real.folder })));
  afterAll(() => model.close());

  test("traces Mongolia as Hugging Face's code does in single precision", async () => {
    const { prompt, against, restored } = read("reference/trace.json");
    // Another test holds the recording to a live run.
    const ours = {
      ...read("../../web/figures/fact-trace/recordings.json").runs.traces[
        JSON.stringify({ prompt, against })
      ].restored,
      stream: (await model.trace(prompt, { against })).restored,
    };
    for (const view of ["stream", "attention", "mlp"]) {
      const misses = restored[view].flatMap((row, layer) =>
        row.map((chance, token) => Math.abs(chance - ours[view][layer][token])),
      );
      expect(misses).toHaveLength(30 * 8);
      // With nothing restored at all, 8-bit weights move this answer by 0.015.
      expect(Math.max(...misses), view).toBeLessThan(0.04);
      expect(Math.max(...restored[view].flat())).toBeGreaterThan(0.3);
    }
  });

  test("forgets Mongolia's capital without 20 units, and not Kenya's", async () => {
    const silence = await model.units(about("Mongolia"));
    const says = async (subject) => (await model.next(about(subject), { silence }))[0].text;
    expect([await says("Mongolia"), await says("Kenya")]).toEqual([" Alma", " Nairobi"]);
  });
});
