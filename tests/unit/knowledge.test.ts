/** The lens, the heads and the count of towns against transformers, and the reader's own sentences. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { world as remade } from "../../scripts/towns.ts";
import { openModel } from "../../web/api/model.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import {
  hidesAnswer,
  runTrace,
  shareRestored,
  spoilingOf,
} from "../../web/figures/fact-trace/run.ts";
import { runHeads } from "../../web/figures/head-recall/run.ts";
import gpt2 from "../../web/figures/world-map/recordings-gpt2.json" with { type: "json" };
import larger from "../../web/figures/world-map/recordings-smollm2-360m.json" with { type: "json" };
import usual from "../../web/figures/world-map/recordings.json" with { type: "json" };
import { draw } from "../../web/kit/figure/drawing.ts";
import { readValues, writeValues } from "../../web/kit/figure/params.ts";
import { answersTo, noteAbout } from "../../web/kit/model/following.ts";
import stored from "../../web/kit/world/world.json" with { type: "json" };
import { realModel } from "../model.ts";
import { figures, shown } from "./figures.ts";
import reference from "./reference/knowledge.json" with { type: "json" };

const real = realModel();
const mean = (numbers) => numbers.reduce((sum, one) => sum + one, 0) / numbers.length;

function missesOf(grid, other) {
  const numbers = other.flat(2);
  return grid.flat(2).map((number, i) => Math.abs(number - numbers[i]));
}

test("the map's data is what its script makes of GeoNames, and no twin is a town on it", () => {
  expect(remade()).toEqual(stored);
  const names = new Set(stored.towns.map(([name]) => name));
  expect(names.size).toBe(stored.towns.length);
  expect(stored.towns.filter((town) => names.has(town[5]))).toEqual([]);
});

// recordings.test.ts runs these live: the default model's whole, and the others' first band.
test.each(Object.entries({ gpt2, "smollm2-135m": usual, "smollm2-360m": larger }))(
  "the census of %s is PyTorch's, but for the rounding of its weights",
  (name, { runs }) => {
    const { said, shares, known } = reference.census[name];
    const isRight = (country, i) => country === stored.towns[i][1];
    expect(
      mean(runs.said.map((one, i) => isRight(one, i) === isRight(said[i], i))),
    ).toBeGreaterThan(0.98);
    runs.bands.forEach(({ real, invented }, band) => {
      expect(Math.abs(real.value - shares[band][0])).toBeLessThan(0.025);
      expect(Math.abs(invented.value - shares[band][1])).toBeLessThan(0.035);
    });
    for (const [kind, [total, reach]] of Object.entries(known)) {
      const { value, high } = runs.known[kind];
      expect(Math.abs(value - total) / reach, kind).toBeLessThan(0.35);
      expect((high - value) / reach, kind).toBeCloseTo(1, 1);
    }
  },
);

describe.skipIf("missing" in real)("the real model", () => {
  let [model, api] = [];
  beforeAll(async () => {
    model = await startModel((await findModel({ source: real.folder })).load);
    api = await openModel({ source: real.folder });
  });
  afterAll(() => [model, api].forEach((one) => one.close()));

  test.for(reference.inside)(
    "has the lens of transformers for $prompt",
    async ({ prompt, ids, exact, rounded }) => {
      const { guesses } = await api.lens(prompt, { top: 50 });
      const ours = ids.map((tokens, layer) =>
        tokens.map((best, token) =>
          best.map((id) => guesses[layer][token].find((one) => one.id === id)?.probability ?? 0),
        ),
      );
      // Lower layers are sensitive to 8-bit weights, in PyTorch as much as here.
      expect(mean(missesOf(ours, exact))).toBeLessThan(mean(missesOf(rounded, exact)));
      expect(mean(missesOf(ours, rounded))).toBeLessThan(0.006);
      expect(Math.max(...missesOf(ours, rounded))).toBeLessThan(0.1);
      expect(guesses[29].at(-1)).toEqual(await api.next(prompt, { top: 50 }));
    },
  );

  test.for(reference.inside)(
    "has the heads' weights of transformers for $prompt",
    async ({ prompt, weights }) => {
      const misses = missesOf(weights, (await finished(runHeads(model, prompt))).weights);
      expect(mean(misses)).toBeLessThan(0.003);
      expect(Math.max(...misses)).toBeLessThan(0.04);
    },
  );

  test.each([
    ["The capital of France is", "", " Paris", "Its first choice is “the”, but we follow “Paris”."],
    ["The capital of Mongolia is the city of", "", " Ulaanbaatar", ""],
    ["The Battle of Hastings was fought in", "", " 1066", ""],
    ["The author of Hamlet is", "", " Shakespeare", "may never have known"],
    ["The capital of Nigeria is the city of", "Abuja", " Abuja", "The model prefers “Lagos”"],
    ["World War II ended in", "1066", " 1066", "The model prefers “1945”"],
    ["The currency of Japan is", "", expect.any(String), "No answer stands out. Add “"],
    ["The Titanic sank in", "", " 1912", ""],
    ["The capital of France is", "paris", " Paris", "but we follow “Paris”"],
    ["who wrote hamlet?", "", expect.any(String), "Stop just before the answer"],
    ["Zorblat Quux was the founder of", "", expect.any(String), "may never have known"],
  ])("after %j, and naming %j, follows %j", async (prompt, named, text, note) => {
    const answers = await answersTo(model, { prompt, answer: named });
    expect(answers.followed.text).toEqual(text);
    expect(noteAbout(answers).text).toEqual(note === "" ? "" : expect.stringContaining(note));
  });

  test("silencing the units of a named answer makes that answer less likely", async () => {
    const prompt = "The capital of France is";
    const paris = async (silence) =>
      (await api.next(prompt, { top: 5000, silence })).find(({ text }) => text === " Paris")
        .probability;
    expect(await paris(await api.units(prompt, { answer: "Paris" }))).toBeLessThan(
      (await paris([])) / 10,
    );
  });

  const traced = (sentence, subject, other, answer = "") =>
    finished(runTrace(model, spoilingOf({ sentence, subject, other }), { view: "stream", answer }));

  test("a year is traced by the digit that the swap changes", async () => {
    const run = await traced("{} ended in", "World War II", "World War I");
    expect(run.answers.followed).toMatchObject({
      text: " 1945",
      lead: " 19",
      token: { text: "4" },
    });
    expect(hidesAnswer(run)).toBe(true);
  });

  test("a trace of an answer that neither sentence gives is not shaded", async () => {
    expect(hidesAnswer(await traced("The capital of {} is", "Peru", "Chile", "Oslo"))).toBe(false);
  });

  test("resting on a subject that comes first is no weight on the subject", async () => {
    const { heads } = await traced("{} has its capital in", "France", "Japan");
    expect(Math.max(...heads.onSubject.flat())).toBe(0);
    expect(Math.max(...heads.resting[23])).toBeGreaterThan(0.97);
  });

  test("a trace is mostly blank although both sentences give the answer some probability", async () => {
    const run = await traced("People in {} speak", "Austria", "Switzerland", "German");
    const shares = run.restored.flat().map((probability) => shareRestored(run, probability));
    expect(run.against.probability / run.answer.probability).toBeGreaterThan(0.2);
    expect(mean(shares.map((share) => Math.abs(share) < 0.1))).toBeGreaterThan(0.6);
  });
});

describe("without the model", () => {
  test.each(["lens", "head-recall", "fact-units"])("{} is the subject in mm-%s", async (name) => {
    const sentence = "The capital of {} is the city of";
    const plain = await shown(name, { sentence: "The capital of Kenya is the city of" });
    expect((await shown(name, { sentence, subject: "Kenya" })).result).toEqual(plain.result);
    expect((await shown(name, { sentence })).result.problem).toBe(
      "The sentence has {}, but no subject",
    );
  });

  test("a head that ignores the target is given no ratio in words, and a true one in numbers", async () => {
    const { ratio } = (await shown("context-recall")).result;
    const worst = ratio.indexOf(Math.max(...ratio));
    const figure = await shown("context-recall", { layer: Math.floor(worst / 9), head: worst % 9 });
    expect(ratio[worst]).toBeGreaterThan(1000);
    expect(figure.text()).toContain("next to no weight on the target");
  });

  test.for(figures.filter(({ shared }) => shared))(
    "no press on mm-$name blanks it, nor does a second",
    async (figure) => {
      const seen = new Set();
      const press = async (attributes, depth) => {
        const { result, data } = await shown(figure.name, attributes);
        expect(result.source, JSON.stringify(attributes)).toBe("recorded");
        const { values } = readValues(figure, (name) => attributes[name]);
        const choices = draw(figure, data, values, 984).readings.flatMap(
          ({ choose }) => choose ?? [],
        );
        for (const choice of choices.slice(0, depth > 0 ? 12 : 0)) {
          const next = { ...attributes, ...writeValues(figure, choice) };
          if (!seen.has(JSON.stringify(next))) await press(next, depth - 1);
          seen.add(JSON.stringify(next));
        }
      };
      const more = { "fact-edit": [{ under: "subject" }, { view: "leak" }] }[figure.name] ?? [];
      for (const values of [{}, ...more, ...(figure.presets ?? []).map((one) => one.values)])
        await press(writeValues(figure, values), /next-word|fact-edit/.test(figure.name) ? 2 : 1);
    },
  );
});
