import { WRITE_RULES } from "#generated/catalogue.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { amount, count, flag, seed } from "../../kit/figure/params.ts";
import { show } from "../../kit/figure/host-params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { dim } from "../../kit/stores/params.ts";
import { decimal, list } from "../../kit/text/format.ts";
import { drawPanels, type RuleRecall } from "./panels.ts";

/** Recent enough that no rule has forgotten the key's first value. */
const REUSED_AGE = 6;
/** The rules that each part draws, by their places in `WRITE_RULES`. */
const PARTS = { all: [0, 1, 2, 3, 4], fading: [0, 1], overwriting: [2, 3], fitting: [2, 4] };
const TITLES = {
  all: "Five ways to write a stream of pairs",
  fading: "A stream of pairs, added with and without decay",
  overwriting: "A stream of pairs, written by two delta rules",
  fitting: "A stream of pairs, by the delta rule and by recursive least squares",
};

const shownOf = (rules: RuleRecall[], show: keyof typeof PARTS): RuleRecall[] =>
  PARTS[show].map((place) => rules[place]);

export default defineFigure({
  name: "forgetting",
  title: TITLES.all,
  caption:
    "Each memory is read with its own key and plotted by age. It counts as recalled while its signal exceeds its interference. Lines are theory and dots are measured.",
  wordsFor: ({ show }) => ({ title: TITLES[show] }),
  params: {
    writes: count({ label: "Pairs written", min: 1, max: 128, initial: 52 }),
    decay: amount({
      label: "Decay γ",
      min: 0.8,
      max: 1,
      step: 0.005,
      initial: 0.95,
      when: ({ best }) => !best,
    }),
    best: flag({
      label: "Best settings",
      about:
        "Each rule takes the decay and write strength with which theory expects it to recall most",
      initial: false,
      place: "folded",
    }),
    rewrite: flag({
      label: "Reuse a key",
      about: `The newest pair takes the key written ${REUSED_AGE} steps before it, or else the first key`,
      initial: false,
      place: "folded",
    }),
    strength: amount({
      label: "Write strength η",
      about: "The share of its correction that a delta rule writes",
      min: 0.05,
      max: 1,
      step: 0.05,
      initial: 1,
      place: "folded",
      when: ({ best }) => !best,
    }),
    dim: dim({ min: 16, max: 64, initial: 32, place: "folded" }),
    seed: seed({ place: "folded" }),
    show: show({
      about:
        "Two rules only: add and decay, the two delta rules, or delta and recursive least squares",
      parts: ["fading", "overwriting", "fitting"],
    }),
  },
  play: { param: "writes", every: 90 },

  async compute(engine, { rewrite, writes, decay, strength, best, dim, seed }) {
    const stream = { writes, decay, writeStrength: strength, best, dim, seed };
    const reusedAge = rewrite && stream.writes > 1 ? Math.min(REUSED_AGE, stream.writes - 1) : null;
    const rules = await Promise.all(
      WRITE_RULES.map(async ({ name: rule, label: name }): Promise<RuleRecall> => ({
        rule,
        name,
        ...(await engine.call("recallByAge", {
          ...stream,
          rule,
          reusedAge: reusedAge ?? undefined,
        })),
      })),
    );
    return { rules, reusedAge };
  },

  height: { wide: 370, narrow: 504 },
  heightFor: ({ show }) => ({ wide: 370, narrow: show === "all" ? 504 : 330 }),
  view: ({ rules, reusedAge }, { show }, frame) =>
    drawPanels(frame, shownOf(rules, show), reusedAge),

  describe(data, { writes, dim, show }) {
    const rules = shownOf(data.rules, show);
    const counts = rules.map(({ name, recalled }) => `${name.toLowerCase()} ${recalled}`);
    const rewrites = rules.flatMap(({ name, rewritten }) =>
      rewritten
        ? [
            `${name.toLowerCase()} ${decimal(rewritten.oldWeight)} and ${decimal(rewritten.newWeight)}`,
          ]
        : [],
    );
    const reused =
      rewrites.length > 0
        ? ` The reused key gives its old and new values these weights: ${rewrites.join("; ")}.`
        : "";
    return `Of ${writes} written in ${dim} dimensions, the number of pairs that each rule recalls is: ${list(counts)}.${reused}`;
  },

  table: ({ rules, reusedAge }, { show }) =>
    tableOf("rule,age,signal,interference,expected_signal,expected_interference", {
      age: shownOf(rules, show).flatMap(
        ({ rule, measured, expected, setting, recalled, rewritten }) =>
          Array.from(measured.signal, (signal, age) => ({
            ...{ rule, age, signal, interference: measured.interference[age] },
            expected: { signal: expected.signal[age], interference: expected.interference[age] },
            ...{ ...setting, recalled, reusedAge, ...rewritten },
          })),
      ),
    }),
  idle: (_, { show }) => ({ strength: show === "fading", decay: show === "fitting" }),
  result: ({ rules }) => ({
    rules: rules.map(({ rule, setting, measured, recalled, rewritten }) => ({
      rule,
      ...setting,
      signal: [...measured.signal],
      interference: [...measured.interference],
      recalled,
      rewritten,
    })),
  }),
  fields: {
    rules:
      "For each `rule`: the `decay` and `writeStrength` that it used, `signal` and `interference` by age, how many are `recalled`, and `rewritten`, which is null or a reused key's `oldWeight` and `newWeight`",
  },
});
