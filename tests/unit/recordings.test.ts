import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { recorders } from "../../scripts/record.ts";
import { startModel } from "../../web/engine/model/model.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { realModel } from "../model.ts";

const real = realModel();
let model;
afterAll(() => model?.close());

test.for(recorders())(
  "the recordings of $name are what the model gives now (scripts/record.ts remakes them)",
  { timeout: 120_000 },
  async ({ file, record }, { skip }) => {
    skip("missing" in real, real.missing);
    model ??= await startModel((await findModel({ source: real.folder })).load);
    expect(await record(model)).toEqual(JSON.parse(readFileSync(file, "utf8")));
  },
);
