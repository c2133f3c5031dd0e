import { expect, test } from "vitest";
import { renderPages } from "../../scripts/site/pages.ts";
import onePair from "../../web/figures/one-pair.ts";
import {
  judge,
  withUnit,
  placeOf,
  valueAtPlace,
  filledIn,
  outcomeOf,
  passes,
} from "../../web/kit/learn/questions.ts";

async function render(text) {
  const chapters = [
    { file: "chapter.md", text: `${text}\n\n::: figure one-pair\n:::`, numbers: {} },
  ];
  const page = { name: "index", title: "", summary: "", chapters };
  return (await renderPages([page], ["index"], { figures: [onePair], references: new Map() }))[0]
    .body;
}

const predict = (lines) =>
  `::: predict guess\nask: What?\nthen: one-pair?query=0.4,0.3\nresult: {overlap} <of> it.\nanswer: So.\n${lines}\n:::`;
const exercise = (need, solution = "query=0.8,0.6") =>
  `::: exercise task\ntitle: T\ntask: Do.\nfigure: one-pair\nneed: ${need} | It is {overlap}.\nresult: Done.\nhint: H\nsolution: ${solution}\nanswer: A\n:::`;

test("a prediction's fold holds the engine's answer, as text", async () => {
  expect(await render(predict("axis: overlap from 0 to 1"))).toContain(
    "Recorded: 0.5 &lt;of&gt; it.",
  );
});

test.each([
  [predict("axis: overlap from 0.6 to 1"), /predict-guess: The answer, 0.5, is off the axis/],
  [predict("axis: overlaps from 0 to 1"), /nothing at overlaps/],
  [predict("choice: overlap > 0 | Some\nchoice: overlap < 1 | Not all"), /2 of its choices/],
  [predict("choice: overlap > 0.9 | All"), /0 of its choices/],
  [predict("choice: overlap is big | All"), /must read PATH < VALUE/],
  [predict("hint: None"), /must start with one of ask:/],
  [predict(""), /needs one "axis:" line/],
  [exercise("overlap > 0.1"), /exercise-task: It opens solved/],
  [exercise("overlap > 0.9", "query=0.4,0.3"), /solution fails: It is 0.5\./],
  [exercise("overlap > 0.9", "quary=1,0"), /no attribute "quary"/],
])("a faulty question fails the build: %#", async (text, message) => {
  await expect(render(text)).rejects.toThrow(message);
});

test("paths reach into lists by place and by field, and a missing value passes no test", () => {
  const points = [
    { store: "a", facts: 16, kept: 16 },
    { store: "b", facts: 16, kept: 3 },
    { store: "b", facts: 32, kept: 0.25 },
  ];
  const paths = [
    "points.1.kept",
    "points[store=b][facts=@facts].kept",
    "points.length",
    "points[store=c].kept",
  ];
  const outcome = outcomeOf(paths, { result: { points }, settings: { facts: "32" } });
  expect(Object.values(outcome)).toEqual([3, 0.25, 3, null]);
  expect(filledIn(`{${paths[1]} %} of {${paths[0]}}`, outcome)).toBe("25% of 3");
  const holds = (path, is, value, within) =>
    passes({ path, is, against: { value }, within }, outcome);
  expect(["<", "<=", "=", ">=", ">", "!="].map((is) => holds(paths[0], is, 3))).toEqual([
    false,
    true,
    true,
    true,
    false,
    false,
  ]);
  expect([holds(paths[0], "=", 3.4, 0.5), holds(paths[0], "=", 3.6, 0.5)]).toEqual([true, false]);
  expect([holds(paths[3], "<", 1), holds(paths[3], "!=", 1)]).toEqual([false, false]);
});

test("a wide axis is logarithmic, and judges a mark by its factor", () => {
  const axis = { path: "", from: 10, to: 1e7, unit: "" };
  expect([placeOf(axis, 1e4), valueAtPlace(axis, 0.5)]).toEqual([expect.closeTo(0.5), 1e4]);
  expect([60, 70, 140, 160].map((mark) => judge(axis, mark, 100))).toEqual([
    "Too low",
    "Close",
    "Close",
    "Too high",
  ]);
});

test("a mark that is the measurement, as marks are rounded, is right", () => {
  const wide = { path: "", from: 10, to: 1e7, unit: "memories" };
  const plain = { path: "", from: 0, to: 128, unit: "memories" };
  expect([judge(wide, 2800, 2817), judge(wide, 65, 64.6), judge(plain, 0, 0)]).toEqual(
    Array(3).fill("Right"),
  );
  expect([judge(wide, 2900, 2817), judge(plain, 1, 0)]).toEqual(["Close", "Close"]);
  expect([0, 1, 2].map((count) => withUnit(plain, count))).toEqual([
    "0 memories",
    "1 memory",
    "2 memories",
  ]);
});
