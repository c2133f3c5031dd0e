import { readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { preparers, recorders } from "../../scripts/record.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { countOf, requestOf } from "../../web/figures/world-map/run.ts";
import { loadWorld } from "../../web/kit/world/world.ts";
import { realModel } from "../model.ts";

const real = realModel();
const saved = (file) => JSON.parse(readFileSync(file, "utf8"));

/** The others take from half a minute to three. */
const QUICK = ["next-word", "lens", "head-recall"];
/** These start first, so that no core is left alone with one at the end. */
const LONGEST = ["fact-edit", "layer-fill"];
const isOtherMap = ({ name }) => name.startsWith("world-map/");

async function onOwnModel(skip, work, source = real.folder) {
  skip("missing" in real, real.missing);
  const model = await startModel((await findModel({ source })).load, { threads: 1 });
  return await work(model).finally(() => model.close());
}

// Two models on a thread each get more done than one on two.
describe.concurrent("scripts/record.ts remakes them", { timeout: 900_000 }, () => {
  const whole = recorders().filter((one) => !isOtherMap(one));
  whole.sort((a, b) => LONGEST.includes(b.name) - LONGEST.includes(a.name));
  for (const { name, file, record, source } of whole) {
    const tags = QUICK.includes(name) ? [] : ["all"];
    test(
      `the recordings of ${name} are what the model gives now`,
      { tags },
      async ({ skip, expect }) => {
        expect(await onOwnModel(skip, record, source)).toEqual(saved(file));
      },
    );
  }

  // Their whole maps would add minutes. knowledge.test.ts holds every band to PyTorch's count.
  test.for(recorders().filter(isOtherMap))(
    "the first band of $name is what the model gives now",
    { tags: "all" },
    async ({ file, source }, { skip, expect }) => {
      const request = requestOf(await loadWorld());
      const first = { ...request, bands: request.bands.slice(0, 1) };
      const live = countOf(await onOwnModel(skip, (model) => model.run("census", first), source));
      const { said, sure, bands } = saved(file).runs;
      const { length } = first.bands[0].towns;
      expect(live).toMatchObject({
        said: said.slice(0, length),
        sure: sure.slice(0, length),
        bands: bands.slice(0, 1),
      });
    },
  );

  // All the parts would take minutes. The recordings above are made with every one of them.
  test.for(preparers())(
    "the first prepared part of $name is what the model gives now",
    { tags: "all" },
    async ({ file, parts }, { skip, expect }) => {
      const makers = await parts();
      const [first] = Object.keys(makers);
      expect(Object.keys(saved(file).parts)).toEqual(Object.keys(makers));
      expect(await onOwnModel(skip, makers[first])).toEqual(saved(file).parts[first]);
    },
  );
});
