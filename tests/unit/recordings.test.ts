import { readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { preparers, recorders } from "../../scripts/record.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { runContext } from "../../web/figures/context-recall/run.ts";
import { keyOf, planOf } from "../../web/figures/fact-edit/plan.ts";
import { STATES } from "../../web/figures/fact-edit/record.ts";
import { runEdits } from "../../web/figures/fact-edit/run.ts";
import { EXAMPLES as SWAPS } from "../../web/figures/fact-trace/settings.ts";
import { runTrace, swapOf } from "../../web/figures/fact-trace/run.ts";
import { params } from "../../web/figures/layer-fill/settings.ts";
import { runFill } from "../../web/figures/layer-fill/run.ts";
import { VALUES } from "../../web/figures/layer-fill/values.ts";
import { realModel } from "../model.ts";
import { fingerprintOf, hasPassed, notePass } from "./recordings-passed.ts";

const real = realModel();
const saved = (file) => JSON.parse(readFileSync(file, "utf8"));

async function onOwnModel(skip, work) {
  skip("missing" in real, real.missing);
  const model = await startModel((await findModel({ source: real.folder })).load);
  return await work(model).finally(() => model.close());
}

/** The opening of each recording that takes a minute or more. These run every time. */
const OPENINGS = {
  async "fact-trace"(model, { swaps }) {
    const swap = swapOf(Object.values(SWAPS)[0]);
    const run = swaps[`${swap.prompt}\n${swap.against}`];
    return [await finished(runTrace(model, swap, "mlp")), { ...run, restored: run.restored.mlp }];
  },
  async "fact-edit"(model, { edits }) {
    const plan = planOf(STATES.question);
    return [await finished(runEdits(model, plan)), edits[keyOf(plan)]];
  },
  async "layer-fill"(model, { points }) {
    // One for each store.
    for await (const run of runFill(model, VALUES, params.sentence.initial))
      if (run.points.length >= 3) return [run.points.slice(0, 3), points.slice(0, 3)];
  },
  async "context-recall"(model, [{ run, ...task }]) {
    // The recording keeps the bars of only a few heads.
    const bare = (size) => ({ ...size, example: { ...size.example, bars: [] } });
    for await (const { sizes } of runContext(model, task))
      if (sizes.length > 0) return [bare(sizes[0]), bare(run.sizes[0])];
  },
};

// A model uses one core, so each test has its own.
describe.concurrent("scripts/record.ts remakes them", { timeout: 900_000 }, () => {
  test.for(recorders())(
    "the recordings of $name are what the model gives now",
    async (recorder, { skip, expect }) => {
      const { name, file, record } = recorder;
      if (name in OPENINGS) {
        const opening = (model) => OPENINGS[name](model, saved(file).runs);
        const [live, recorded] = await onOwnModel(skip, opening);
        expect(live).toEqual(recorded);
      }
      const fingerprint = name in OPENINGS && (await fingerprintOf(recorder, real.folder));
      if (fingerprint && hasPassed(name, fingerprint)) return;
      expect(await onOwnModel(skip, record)).toEqual(saved(file));
      if (fingerprint) notePass(name, fingerprint);
    },
  );

  // All the parts would take minutes. The recordings above are made with every one of them.
  test.for(preparers())(
    "the first prepared part of $name is what the model gives now",
    async ({ file, parts }, { skip, expect }) => {
      const makers = await parts();
      const [first] = Object.keys(makers);
      expect(Object.keys(saved(file).parts)).toEqual(Object.keys(makers));
      expect(await onOwnModel(skip, makers[first])).toEqual(saved(file).parts[first]);
    },
  );
});
