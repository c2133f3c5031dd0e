// Records the package's results, which tests/cpp/package_test.cpp must get natively.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, measure } from "../../web/api/index.ts";
import { openModel } from "../../web/api/model.ts";
import { writeTinyCheckpoint } from "./tiny-model.ts";

async function measured() {
  const stores = ["softmax", "least-squares", "delta"];
  const options = { stores, dim: 12, memories: [20, 1500], queries: 70, trials: 2, vocabulary: 8 };
  return (await measure(options)).flatMap((one) => [one.ratio, one.medianRatio, one.accuracy]);
}

async function analysed() {
  let state = 1;
  const draw = () => ((state = (state * 48271) % 2147483647) % 255) - 127;
  const keys = { data: new Float32Array(3000).map(draw), dim: 10 };
  const queries = { data: keys.data.slice(0, 40).map((number) => number + draw()), dim: 10 };
  const searched = await analyze(keys, { queries });
  return [
    ...[await analyze(keys, { centre: true, whiten: true }), searched].flatMap((report) => [
      report.effectiveDim,
      report.spectrum[0],
      report.closestPairs[0].second,
      ...report.stores.map(({ ratio }) => ratio),
    ]),
    ...searched.retrieval.byDim.map(({ pca }) => pca.meanReciprocalRank),
  ];
}

test("the recorded results are the package's", async () => {
  const source = mkdtempSync(join(tmpdir(), "tiny-"));
  const config = { vocab_size: 128, max_position_embeddings: 40, eos_token_id: 0 };
  writeTinyCheckpoint(source, { ascii: true, config });
  const model = await openModel({ source });
  const { restored } = await model.trace("a cat is", { against: "a mole is" });
  const fact = { template: "a {} is(", subject: "cat", answer: "x" };
  const { probability, key, value } = await model.edit({ ...fact, layer: 2, under: "question" });
  model.close();
  const lines = Object.entries({
    measure: await measured(),
    analyze: await analysed(),
    trace: restored.flat(),
    edit: [probability, ...key.slice(0, 8), ...value.slice(0, 8)],
  }).map(([name, numbers]) => `${name} ${numbers.map((one) => one.toPrecision(9)).join(" ")}\n`);
  await expect(`# Recorded from the package.\n${lines.join("")}`).toMatchFileSnapshot(
    "../fixtures/package-results.txt",
  );
});
