/** What edits do to the real model. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openModel, type Model } from "../../web/api/model.ts";
import { realModel } from "../model.ts";

const real = realModel();
const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const template = "The capital of {} is the city of";
const about = (subject) => template.replace("{}", subject);
const stored = () => [1, 2].map((version) => read(`../fixtures/edit-${version}.json`));

function onOwnModel(name: string, tests: (model: () => Model, says) => void, tags = ["all"]) {
  // Two groups run at once, on a thread each.
  describe.skipIf("missing" in real).concurrent(name, () => {
    let model: Model;
    beforeAll(async () => void (model = await openModel({ source: real.folder, threads: 1 })));
    afterAll(() => model.close());
    const says = (prompts, edits = [], tokens = 1) =>
      Promise.all(prompts.map((prompt) => model.complete(prompt, { tokens, edits })));
    describe.sequential("", { tags }, () => tests(() => model, says));
  });
}

// These two are in the first tier.
onOwnModel(
  "an edit",
  (model, says) => {
    test("leaves its subject's other facts, and is reviewed on questions that it has not met", async () => {
      const edit = await model().edit({ template, subject: "Japan", answer: "Madrid" });
      const others = [
        "Japan's currency is the",
        "The biggest city in Japan is",
        "In Japan they speak",
      ];
      expect(await says(others, [edit])).toEqual(await says(others));
      const prompts = ["Japan is governed from the city of", "Thank you very"];
      const rows = await model().review([edit], { prompts });
      expect([...new Set(rows.map(({ kind }) => kind))]).toEqual([
        "asked",
        "reworded",
        "neighbour",
        "other-fact",
        "unrelated",
        "yours",
      ]);
      expect(rows.filter(({ prompt }) => edit.fitted.includes(prompt))).toEqual([
        {
          kind: "asked",
          prompt: about("Japan"),
          before: " Tokyo",
          after: " Madrid",
          wanted: " Madrid",
          right: true,
          fact: 0,
        },
      ]);
      expect(rows.slice(-2).map(({ wanted }) => wanted)).toEqual([" Madrid", " much"]);
    });

    test("opens from versions 1 and 2, and PEFT gives the same answers with their adapter", async () => {
      const { files, answers } = read("reference/adapter.json");
      const edits = stored();
      const hashes = Object.entries(await model().adapter(edits)).map(([name, bytes]) => {
        return [name, createHash("sha256").update(bytes).digest("hex")];
      });
      expect(Object.fromEntries(hashes)).toEqual(files);
      for (const { prompt, text, probability } of answers) {
        const [ours] = await model().next(prompt, { edits });
        expect(ours.text, prompt).toBe(text);
        expect(Math.abs(ours.probability - probability), prompt).toBeLessThan(0.05);
      }
      const asked = (await model().review(edits)).filter(({ kind }) => kind === "asked");
      expect(asked.slice(0, 3).map(({ after }) => after)).toEqual([
        " Paris",
        " Buenos Aires",
        " peso",
      ]);
    });
  },
  [],
);

onOwnModel("one fact", (model, says) => {
  const PARIS = { template: "{} is the capital of", subject: "Paris", answer: "Japan" };
  const BYSTANDERS = ["Rome is the capital of", "Berlin is the capital of", "Once upon a", "The"];

  test("may start with its subject", async () => {
    const edit = await model().edit(PARIS);
    expect(edit).toMatchObject({ learned: true, layer: 24, under: "question" });
    const asked = ["Paris is the capital of", "Everybody says that Paris is the capital of"];
    expect(await says(asked, [edit])).toEqual([" Japan", " Japan"]);
    expect(await says(BYSTANDERS, [edit])).toEqual(await says(BYSTANDERS));
  });

  test("may end in a space, and then holds with it and without", async () => {
    const edit = await model().edit({
      template: "The capital of {} is ",
      subject: "Peru",
      answer: "Oslo",
    });
    expect(edit.learned).toBe(true);
    for (const text of await says(["The capital of Peru is ", "The capital of Peru is"], [edit], 3))
      expect(text).toMatch(/^ ?Oslo/);
  });

  test("is not learned if it is only the start of the number that the model gives", async () => {
    const edit = await model().edit({
      template: "The number of days in {} is",
      subject: "a year",
      answer: "36",
    });
    const [row] = await model().review([edit]);
    expect([edit.learned, row.after, row.right]).toEqual([false, " 365", false]);
  });

  test.each([
    [2, "least-squares"],
    [11, "outer-product"],
  ] as const)(
    "at position 0 of layer %i, by %s, harms nothing and is not called learned",
    async (layer, store) => {
      const edit = await model().edit({ ...PARIS, layer, store });
      expect(edit).toMatchObject({ learned: false, store: "least-squares" });
      expect(await says(BYSTANDERS, [edit])).toEqual(await says(BYSTANDERS));
    },
  );

  test("by the outer product spares other prompts, in the layer where first tokens are hugest", async () => {
    const fact = { template: "{} was born in", subject: "Steve Jobs", answer: "Peru" };
    const edit = await model().edit({ ...fact, layer: 11, store: "outer-product" });
    expect(edit).toMatchObject({ learned: true, store: "outer-product" });
    expect(await says(BYSTANDERS, [edit])).toEqual(await says(BYSTANDERS));
  });
});

onOwnModel("several facts", (model, says) => {
  const MOVED = {
    France: "Lima",
    Italy: "Oslo",
    Spain: "Cairo",
    Russia: "San Francisco",
    China: "Dublin",
    Egypt: "Tokyo",
    Poland: "Havana",
    Sweden: "Madrid",
  };
  const facts = Object.entries(MOVED).map(([subject, answer]) => ({ template, subject, answer }));
  const UNTOUCHED = [
    "Kenya",
    "Greece",
    "Hungary",
    "Finland",
    "Chile",
    "Nepal",
    "Thailand",
    "Uganda",
  ].map(about);

  async function expectOnlyThoseMoved(edits) {
    const now = await says(Object.keys(MOVED).map(about), edits, 2);
    expect(now).toEqual(facts.map(({ answer }) => expect.stringMatching(`^ ${answer}`)));
    expect(await says(UNTOUCHED, edits)).toEqual(await says(UNTOUCHED));
  }

  test("stack without decay, and a later edit of a sentence replaces an earlier", async () => {
    const edits = [];
    for (const fact of facts) edits.push(await model().edit({ ...fact, edits }));
    await expectOnlyThoseMoved(edits);
    edits.push(await model().edit({ ...facts[0], answer: "Berlin", edits }));
    expect(await says([about("France"), about("Italy")], edits)).toEqual([" Berlin", " Oslo"]);
  });

  test("are taught in one solve", async () => {
    const edit = await model().teach(facts);
    expect(edit).toMatchObject({ learned: true, rank: 8 });
    await expectOnlyThoseMoved([JSON.parse(JSON.stringify(edit))]);
  });

  test.each([
    ["question", "Japan", "{}'s capital city is called", "Tokyo is the capital of"],
    ["subject", "Mongolia", "{}'s capital city is called", "The official language of Mongolia is"],
  ] as const)("under the %s, also and spare are obeyed", async (under, subject, also, spare) => {
    const edit = await model().edit({
      template,
      subject,
      answer: "Paris",
      under,
      also: [also],
      spare: [spare],
    });
    expect(await says([also.replace("{}", subject)], [edit])).toEqual([" Paris"]);
    expect(await says([spare], [edit], 2)).toEqual(await says([spare], [], 2));
  });
});
