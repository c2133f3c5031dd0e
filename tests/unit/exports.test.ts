// An export holds what is on screen. A new figure, view or placement is found by itself.
import { describe, expect, test } from "vitest";
import { attribute, is } from "../../scripts/site/tree.ts";
import { toCsv } from "../../web/formats/csv.ts";
import { OWN_FACTS } from "../../web/kit/facts/own-facts.ts";
import { iframeCode } from "../../web/kit/figure/links.ts";
import { annotatedJson, annotatedTable } from "../../web/kit/host/provenance.ts";
import { filledIn, withUnit } from "../../web/kit/learn/questions.ts";
import { pageModel } from "../../web/kit/model/page-model.ts";
import { elementsOf, PAGES } from "../built-pages.ts";
import RELEASED from "../fixtures/csv-columns.json" with { type: "json" };
import { dependence } from "./dependence.ts";
import { figures } from "./figures.ts";
import {
  distinct,
  NARROW,
  optionsOf,
  placementsOf,
  siblingsOf,
  View,
  viewOf,
  WIDE,
} from "./views.ts";

function vectorFile(name, count, seed) {
  const next = () => (seed = (seed * 48271) % 2147483647) / 2 ** 30 - 1;
  const rows = Array.from({ length: count }, () => Array.from({ length: 4 }, next));
  return new File([JSON.stringify(rows)], name);
}

const SEARCH = { file: vectorFile("keys.json", 12, 1), queries: vectorFile("asked.json", 12, 2) };

/** Settings, and input, with which a figure draws something more. */
const FURTHER = {
  "attention-lookup": [{ softmax: false }],
  "context-recall": [{ blind: 2 }],
  "fact-trace": [{ spoil: "noise", subject: "Kenya" }],
  forgetting: [{ rewrite: true, best: true }],
  "key-lab": [{ keys: "yours" }, SEARCH],
};

/** Fields that are drawn, but are no finding. */
const NO_FINDING = [
  // The words for a name that the table has, and how far the work has come.
  /\.(label|name|source|reached|steps|recordedPrompts\[\])$/,
  // Sizes, which are counts of the table's rows.
  /\.(layers|units|count|database\.\w+|(scores|winners)\.dim)$/,
  // Ids and indices, where the table has the words.
  /\.(id|followed\.first|asked\.place|partners\[\]|noised\[\])$/,
  // Where a label or a town is put.
  /\.(namedAt|world\.(width|height|land|towns\[\]\.[xy]|countries\[\]\[\]))$/,
];

/** Series that a table holds although only another view draws them. */
const KEPT_FOR_SCRIPTS = [
  // The lab's table begins as the command's does, with the whole report.
  /^key-lab \.(reports|reading\.(labels|origins)|report\.(stores|closestPairs|retrieval))/,
  // Its released rows are every head at every size.
  /^context-recall \.sizes\[\d\]\.(ratio|weight)\[\]$/,
];

/** The middles and sums of a histogram's bins, and the share that counts as holding facts. */
const NO_CELL = /^Similarity −?\d.*:|at 99% recall/;

const exempt = (list, figure, field) => list.some((one) => one.test(`${figure.name} ${field}`));

function expectNone(faults) {
  expect(faults.length, faults.join("\n")).toBe(0);
}

/** The decimals and percentages in a drawing that its table does not hold, to their rounding. */
function unlisted(view) {
  const cells = [...view.table().rows.flat(), ...Object.values(view.caption().cells)];
  const known = [...new Set(cells)]
    .flatMap((cell) => String(cell).match(/[\d.]+(e-\d+)?/g) ?? [])
    .map(Number);
  const printed = /(?<![<>\d.,]|< )(\d+\.(\d+)|\d+(?=%))(?!\d| \w+illion| ×)(%?)/g;
  const lacks = ([, digits, places = "", share]) =>
    !known.some(
      (one) => Math.abs((share ? 100 : 1) * one - Number(digits)) <= 0.5001 / 10 ** places.length,
    );
  return view
    .words(WIDE)
    .filter((text) => !NO_CELL.test(text) && [...text.matchAll(printed)].some(lacks));
}

function tableFaults(view, found, elsewhere) {
  const { read, drawn, missing, holds } = found;
  const foreign = [...new Set(elsewhere)].filter((field) => {
    const series = field.slice(0, field.lastIndexOf("]") + 1);
    if (!series || drawn().some((one) => one.startsWith(series))) return false;
    return !exempt(KEPT_FOR_SCRIPTS, view.figure, field) && holds(field);
  });
  const released = RELEASED[view.figure.name] ?? "";
  return [
    read.length === 0 && "draws nothing",
    !view.table().columns.join().startsWith(released) && "has moved a released column",
    missing.length > 0 && `leaves out ${missing.join(" ")}`,
    foreign.length > 0 && `does not draw ${foreign.join(" ")}`,
    ...found.unlisted.slice(0, 1).map((text) => `has no cell for “${text}”`),
  ].filter(Boolean);
}

/** Other values for a setting, the quickest to compute first. */
function othersFor(param, value) {
  const { kind, stops, multiple } = param.control;
  const others =
    {
      slider: () => [stops[0], stops[1], 1, stops.at(-1)],
      seed: () => [value + 1],
      point: () => [[0.3, 0.4]],
      text: () => [`${value} x`],
    }[kind]?.() ?? optionsOf(param).map((one) => (multiple ? [one] : one));
  return others.filter((other) => String(other) !== String(value));
}

/** It computes only as far as the first difference. */
async function alike(view, other, look) {
  const pair = [view.with({}), other];
  for (let index = 0; !pair.every(({ last }) => last); index++) {
    for (const one of pair) await one.reach(index);
    if (look(pair[0]) !== look(pair[1])) return false;
  }
  return true;
}

/** What is wrong with what the caption says of one setting, if anything. */
async function settingFault(view, name, width) {
  const param = view.figure.params[name];
  const stated = (one) => one.caption(width).stated(name);
  const drawing = (one) => one.picture(width);
  const others = othersFor(param, view.values[name]).map((one) => view.with({ [name]: one }));
  if (stated(view) === "") return undefined;
  if (stated(view) === null) {
    // Without the model, any other text is refused.
    const same = (await alike(view, others[0], drawing)) || others[0].data.source === "none";
    return same ? undefined : "is left out, but changes the drawing";
  }
  if (param.control.kind === "slider" && param.drawOnly) {
    const { value: most } = param.parse("1e9");
    const [end, before] = [most, most - 1].map((one) => view.with({ [name]: one }));
    if ((await alike(await end.reach(), before, drawing)) && stated(end) !== stated(before))
      return `is stated as ${most}, which is not what is drawn`;
  }
  // A new sample shows in the table, where the drawing may round it away.
  const look = (one) => drawing(one) + (name === "seed" ? one.table().rows : "");
  for (const other of others) if (!(await alike(view, other, look))) return undefined;
  // It is still true if it gives what happened, whatever is asked.
  return others.every((other) => stated(other) === stated(view))
    ? undefined
    : "is stated, but changes nothing";
}

const INTERNAL =
  /undefined|null|NaN|“”|\[\[|^Showing: |^Run: (on|reset)$|: (auto|[a-z\d]+-[a-z\d-]+|)$/;
const NUMBERED = "layer|head|key|value|fact|step|width|term|unit|input|token|direction";
const MANY =
  "memories|facts|seeds|pairs|keys|steps|units|heads|tokens|numbers|dimensions|subjects|" +
  "predicates|objects|queries|towns|answers|terms|layers|words|vectors|parameters|edits|capitals";
const ONE_OF_MANY = new RegExp(`(?<![\\d.,−]|(${NUMBERED}) )\\b1 ([a-z]+ )?(${MANY})\\b`, "i");

function miscounts(view) {
  const words = [WIDE, NARROW].flatMap((width) => view.words(width));
  return [...words, view.figure.describe(view.data, view.values)]
    .filter((text) => ONE_OF_MANY.test(text))
    .map((text) => `${view.name} “${text}”`);
}

describe.for(figures.map((figure) => [figure.name, figure]))("mm-%s", ([name, figure]) => {
  const opening = new View(figure);
  const own = siblingsOf(opening);
  const further = FURTHER[name] ? siblingsOf(opening.with(...FURTHER[name])) : [];
  const views = distinct([...own, ...further, ...placementsOf(figure)]);

  test("a view's table holds all that it draws, and no other view's series", async () => {
    const [byLook, byName] = [new Map(), new Map()];
    for (const view of views) {
      const look = (await view.reach()).picture(WIDE) + view.table().rows;
      const skips = (field) => exempt(NO_FINDING, figure, field);
      if (!byLook.has(look))
        byLook.set(look, { ...dependence(view, skips), unlisted: unlisted(view) });
      byName.set(view.name, byLook.get(look));
    }
    const drawnIn = (view) => byName.get(view.name)?.drawn() ?? [];
    const faults = views.flatMap((view) =>
      tableFaults(
        view,
        byName.get(view.name),
        own.length > 1 ? siblingsOf(view).flatMap(drawnIn) : [],
      ).map((fault) => `${view.name} ${fault}`),
    );
    // A part that draws much less than the whole cannot be described in the same words.
    const wordsOn = ({ values }) => JSON.stringify(figure.wordsFor?.(values) ?? {});
    for (const view of own.filter(() => figure.params.show?.initial === "all")) {
      const whole = view.with({ show: "all" });
      if (drawnIn(view).length < 0.5 * drawnIn(whole).length && wordsOn(view) === wordsOn(whole))
        faults.push(`${view.name} has the title and caption of the whole figure`);
    }
    expectNone(faults);
  });

  test("a view's caption states the settings that made it, in plain words", async () => {
    const faults = [];
    for (const view of views) {
      const { words } = (await view.reach()).caption();
      faults.push(
        ...words.filter((one) => INTERNAL.test(one)).map((one) => `${view.name} “${one}”`),
      );
      const differs = `${view.caption(NARROW).words}` !== `${words}`;
      for (const [key, { drawOnly }] of Object.entries(figure.params)) {
        // A run takes seconds, and a part is named by its title. Computing again is slow too.
        if (
          key === "run" ||
          key === "show" ||
          !(drawOnly || own.some((one) => one.name === view.name))
        )
          continue;
        for (const width of differs ? [WIDE, NARROW] : [WIDE]) {
          const fault = await settingFault(view, key, width);
          if (fault) faults.push(`${view.name} at ${width} px: ${key} ${fault}`);
        }
      }
    }
    expectNone(faults);
  });

  test("one of anything is not many", async () => {
    const least = Object.entries(figure.params).flatMap(([key, { control }]) =>
      control.kind === "slider" ? [[key, control.stops[0]]] : [],
    );
    const changes = least.flatMap(([key, stop]) => [{ [key]: stop }, { [key]: 1 }]);
    const faults = [];
    for (const view of own) {
      faults.push(...miscounts(await view.with(Object.fromEntries(least)).reach()));
      for (const one of distinct(changes.map((change) => view.with(change))))
        faults.push(...miscounts(await one.reach(0)));
    }
    expectNone(faults);
  });
});

test("a capacity of one is one memory", async () => {
  const view = await viewOf("accuracy");
  view.data = { ...view.data, capacity: 1.2 };
  expect(view.figure.describe(view.data, view.values)).toContain("up to 1 memory,");
});

test("a prediction of one is not many", () => {
  const questions = PAGES.flatMap(elementsOf)
    .filter(({ node }) => is(node, ".prediction"))
    .map(({ node }) => JSON.parse(attribute(node, "data-question")));
  const words = questions.flatMap(({ axis, paths, result }) => [
    filledIn(result, Object.fromEntries(paths.map((path) => [path, 1]))),
    axis ? withUnit(axis, 1) : "",
  ]);
  expect(questions.length).toBeGreaterThan(0);
  expectNone(words.filter((text) => ONE_OF_MANY.test(text)));
});

test("one fact of the reader's is not many", async () => {
  const input = await OWN_FACTS.open([new File(["owl,sleeps in,barn"], "one.csv")]);
  for (const name of ["fact-tensor", "fact-training"])
    expectNone(miscounts(await viewOf(name, { facts: "yours" }, input)));
});

test("a caption counts the seeds that ran", async () => {
  const { words, stated } = (await viewOf("width-budget")).caption();
  expect(words).toContain("Seeds: 1");
  expect(stated("seeds")).toBe(1);
  const running = new View(
    figures.find(({ name }) => name === "width-budget"),
    { run: "on" },
  );
  expect((await running.reach(17)).caption().words).toContain("Seeds: 2");
});

test("two rules are not five, wherever the title goes", async () => {
  const view = await viewOf("forgetting", { show: "fading" });
  const { title } = view.caption();
  expect(title).not.toContain("Five");
  const frame = iframeCode(view.figure, view.values, { folder: "", theme: "light", height: 1 });
  expect(frame).toContain(`title="${title}"`);
});

describe.for(figures.filter(({ input }) => input).map((figure) => [figure.name, figure]))(
  "mm-%s and the reader's file",
  ([name, { input }]) => {
    const yours = { [input.param]: "yours" };

    test("without one, the caption names the example", async () => {
      const view = await viewOf(name, yours);
      expect(view.caption().words.join()).not.toMatch(/yours/i);
      expect(view.caption().stated(input.param)).not.toBe("yours");
    });

    test("with one, every export names it, as text", async () => {
      const file = "=<b>\u202e.csv";
      const text = { facts: "owl,eats,mice\ncat,eats,fish", keys: "1,0.5\n0.5,1\n-1,0.25" }[
        input.noun
      ];
      const view = await viewOf(name, yours, await input.open([new File([text], file)]));
      expect(view.caption().words[0]).toMatch(/^\w+: =<b>\\u202e\.csv$/);
      expect(toCsv(annotatedTable(view.table(), view.about()))).toMatch(/,'=<b>.*\.csv\n$/);
      expect(JSON.parse(annotatedJson("{}", view.about())).figure.source).toContain("=<b>");
    });
  },
);

test("a caption names the model that gave the result, and whether it was recorded", async ({
  onTestFinished,
}) => {
  const [usual, gpt2] = [await viewOf("world-map"), await viewOf("world-map", { model: "gpt2" })];
  const under = ({ figure, data, values }) => figure.shared.reword(figure.caption, data, values);
  expect(gpt2.caption().words[0]).toBe("Model: GPT-2, recorded run");
  expect(under(gpt2)).toMatch(/^GPT-2 is asked/);

  const { state } = pageModel;
  onTestFinished(() => (pageModel.state = state));
  pageModel.state = { phase: "ready", model: { name: "someone/other" } };
  expect(usual.caption().words[0]).toBe("Model: SmolLM2-135M, recorded run");
  expect(under(usual)).toMatch(/^SmolLM2-135M is asked/);
  usual.data = { ...usual.data, source: "live" };
  expect(usual.caption().words[0]).toBe("Model: other, live run");
  expect(usual.caption().stated("model")).toBeNull();
  expect(under(usual)).toMatch(/^other is asked/);
});
