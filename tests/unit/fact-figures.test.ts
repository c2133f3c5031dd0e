/** What the figures of facts make of the reader's words, and what their recordings must bear out. */
import { describe, expect, test } from "vitest";
import { readFileSync } from "node:fs";
import survey from "../../web/article/pages/model/edit-survey.json" with { type: "json" };
import { NAMES, WORDS } from "../../web/figures/context-recall/pairs.ts";
import { EXAMPLES } from "../../web/figures/fact-edit/settings.ts";
import {
  fieldsOf,
  guessMarks,
  markedOf,
  moveMark,
  wordsOf,
} from "../../web/figures/fact-edit/marks.ts";
import {
  alsoLine,
  entryOf,
  KEPT,
  keyOf,
  planOf,
  settingsOf,
  subjectsIn,
  TESTED,
} from "../../web/figures/fact-edit/plan.ts";
import { STATES } from "../../web/figures/fact-edit/record.ts";
import edits from "../../web/figures/fact-edit/recordings.json" with { type: "json" };
import { readStack, writeStack } from "../../web/figures/fact-edit/stack.ts";
import { knownFacts } from "../../web/kit/model/known-facts.ts";
import { filled, templateOf } from "../../web/kit/model/sentence.ts";
import { openModel } from "../../web/api/model.ts";
import { realModel } from "../model.ts";

test.each([
  ["The capital of Peru is ", "Peru", "The capital of {} is"],
  ["The capital of {} is", "Peru", "The capital of {} is"],
  ["Nigerians border Niger to the", "Niger", "Nigerians border {} to the"],
  ["日本の首都は", "日本", "{}の首都は"],
  ["It costs $& in", "$&", "It costs {} in"],
])("the subject of %j is found", (sentence, subject, template) => {
  expect(templateOf(sentence, subject)).toBe(template);
  expect(filled(template, subject)).toContain(subject);
});

describe("a fact typed as a plain sentence", () => {
  test.each([
    [
      "The capital of Mongolia is the city of Paris.",
      "The capital of {} is the city of",
      "Mongolia",
      "Paris",
    ],
    ["Steve Jobs founded Nintendo", "{} founded", "Steve Jobs", "Nintendo"],
    ["Paris is the capital of New Zealand!", "{} is the capital of", "Paris", "New Zealand"],
    ["People in South Korea speak Welsh", "People in {} speak", "South Korea", "Welsh"],
    ["Japan's currency is the euro", "{}'s currency is the", "Japan", "euro"],
    ["Leonardo da Vinci was born in 1990", "{} was born in", "Leonardo da Vinci", "1990"],
    ["The Eiffel Tower is in São Paulo", "The {} is in", "Eiffel Tower", "São Paulo"],
    ["the capital of france is rome", "the capital of {} is", "france", "rome"],
    ["Windows 7 was made by “Apple”", "{} was made by “", "Windows 7", "Apple"],
    ["Hamlet", "Hamlet", "", ""],
  ])("%j is marked", (text, sentence, subject, answer) => {
    const fields = { sentence, subject, answer };
    expect(fieldsOf(guessMarks(text))).toEqual(fields);
    expect(fieldsOf(markedOf(fields))).toEqual(fields);
  });

  test("has marks that grow, shrink, move and give way", () => {
    const text = "The author of Moby Dick is called Jane Austen today";
    let marked = guessMarks(text);
    const pressed = (part, word) => {
      marked = moveMark(
        marked,
        part,
        wordsOf(text).find((one) => one.text === word),
      );
      const { subject, answer } = fieldsOf(marked);
      return [subject, answer];
    };
    expect(pressed("answer", "Jane")).toEqual(["Moby Dick", "Jane"]);
    expect(pressed("answer", "Austen")).toEqual(["Moby Dick", "Jane Austen"]);
    expect(pressed("subject", "Dick")).toEqual(["Moby", "Jane Austen"]);
    expect(pressed("subject", "Jane")).toEqual(["Jane", "today"]);
    expect(pressed("answer", "Dick")).toEqual(["Moby", "Dick"]);
    expect(pressed("answer", "The")).toEqual(["Moby", "Dick"]);
  });
});

describe("a stack of edits", () => {
  const entry = {
    template: 'a "{}", b',
    subject: "<i>",
    answer: "x\ny",
    layer: 27,
    store: "least-squares" as const,
    keep: ["p", "q"],
    under: "subject" as const,
    facts: "",
  };

  test("is read from versions 1 and 2, and written in the later", () => {
    const start = '[["a \\"{}\\", b","<i>","x\\ny",27,"least-squares",["p","q"]';
    expect(readStack(`1:${start}]]`)).toEqual([entry]);
    expect(readStack(`2:${start},"subject",""]]`)).toEqual([entry]);
    expect(writeStack([entry])).toBe(`2:${start},"subject",""]]`);
  });

  test.each([
    "3:[]",
    "1:[[",
    "1:{}",
    "1:null",
    "1:[[1,2,3,4,5,6]]",
    '1:[["{}","a","b",1,"softmax",[]]]',
    '2:[["{}","a","b",1,"outer-product",[]]]',
  ])("%s is refused with a way out", (earlier) => {
    expect(() => planOf({ ...EXAMPLES.Mongolia, earlier })).toThrow("cannot be read");
  });

  test("gives each edit back to the fields as it was", () => {
    for (const keep of [[], ["p", "q"], subjectsIn(KEPT)])
      expect(entryOf({ ...STATES.leaky, ...settingsOf({ ...entry, keep }) })).toEqual({
        ...entry,
        keep,
      });
  });

  test("gives a mended sentence to the fact that it was asked for", () => {
    const settings = { ...STATES.stacked, facts: "The currency of Mongolia is the euro" };
    const prompts = ["Mongolia's capital is", "Mongolia pays in", "Kenya's capital is"];
    const lines = prompts.map((prompt, i) => alsoLine(planOf(settings), prompt, i));
    const { recipes, mended } = planOf({ ...settings, also: [...lines, "Peru is"].join("\n") });
    expect(recipes.flatMap(({ facts }) => facts.map(({ answer, also }) => [answer, also]))).toEqual(
      [
        ["Paris", ["{}'s capital is"]],
        ["euro", ["{} pays in"]],
        ["Tokyo", ["{}'s capital is"]],
      ],
    );
    expect(mended).toEqual(prompts);
  });
});

test("a released link, which spells out its layer, is still filed under the subject", () => {
  const released = {
    ...EXAMPLES.Mongolia,
    layer: 5,
    ask: "The capital of Mongolia is the city of",
  };
  const { recipes } = planOf(released);
  expect(recipes).toMatchObject([{ layer: 5, under: "subject" }]);
  expect(edits.runs.edits[keyOf(planOf(released))].asked.after).toMatch(/^ Paris/);
});

describe("the survey of edits", () => {
  // Another test holds these recordings to a live run. "npm run bench -- edits" remakes the survey.
  test.each(["question", "subject"])("under the %s was made by today's method", (site) => {
    const { search } = edits.runs.edits[keyOf(planOf(STATES[site]))].edit;
    expect(survey[site].witness).toEqual(search.map((chance) => expect.closeTo(chance, 3)));
  });

  test.each([
    ["As asked", 0.97],
    ["After other text", 0.97],
    ["Reworded", 0.7],
    ["Neighbours kept", 0.92],
    ["Other facts kept", 0.9],
    ["Unrelated prompts kept", 0.995],
  ])("%s is at least %d by default", (measure, least) => {
    const [right, asked] = survey.question.tally[measure];
    expect(asked).toBeGreaterThanOrEqual(150);
    expect(right / asked).toBeGreaterThanOrEqual(least);
  });
});

test("no subject that is tested is in the ordinary text, or among those that may be kept", () => {
  const ordinary = readFileSync("cpp/model/edit/ordinary_text.cpp", "utf8").replace(/"\s+"/g, "");
  const kept = `${ordinary} ${KEPT}`;
  const tested = [
    ...subjectsIn(TESTED),
    ...knownFacts(6)
      .filter(({ template }) => !/language/.test(template))
      .map(({ subject }) => subject),
  ];
  expect(tested.filter((subject) => new RegExp(`\\b${subject}\\b`, "i").test(kept))).toEqual([]);
});

test("the model knows the facts that are said to be known, and each name and thing is one token", async ({
  skip,
}) => {
  const real = realModel();
  if ("missing" in real) return skip(real.missing);
  const model = await openModel({ source: real.folder });
  const unknown = [];
  for (const { prompt, answer } of knownFacts(6)) {
    if (!(await model.complete(prompt, { tokens: 5 })).startsWith(` ${answer}`))
      unknown.push(prompt);
  }
  const tokens = await model.tokenize(` ${[...NAMES, ...WORDS].join(" ")}`);
  model.close();
  expect(unknown).toEqual([]);
  expect(new Set(tokens.map(({ id }) => id)).size).toBe(512);
  expect(tokens).toHaveLength(512);
});
