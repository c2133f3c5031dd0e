/** Remakes what figures show before the model has loaded: `tsx scripts/record.ts [NAME…]`. */
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { LanguageModel } from "../web/engine/model/model.ts";
import { buildEngine } from "./engine.ts";
import { ROOT, say, StepFailure, whenRunDirectly } from "./shell.ts";
import { figureFiles, importDefault } from "./site/figures.ts";

const VERSION = 1;

type Runs = Record<string, unknown>;

export interface Recorder {
  name: string;
  /** Its recordings.json. */
  file: string;
  record(
    model: LanguageModel,
  ): Promise<{ version: number; model: string; config: object; runs: Runs }>;
}

/** One for each figure that has a record.ts. */
export function recorders(): Recorder[] {
  return figureFiles().flatMap(({ name, path }) => {
    const script = join(dirname(path), "record.ts");
    if (!existsSync(script)) return [];
    const record: Recorder["record"] = async (model) => {
      const run = await importDefault<(model: LanguageModel) => Promise<Runs>>(script);
      return { version: VERSION, model: model.name, config: model.config, runs: await run(model) };
    };
    return { name, file: join(dirname(path), "recordings.json"), record };
  });
}

await whenRunDirectly(import.meta.url, async () => {
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !recorders().some((one) => one.name === name));
  if (unknown) throw new StepFailure(`There is no figure "${unknown}" with a record.ts`);
  await buildEngine();
  const { startModel } = await import("../web/engine/model/model.ts");
  const { findModel } = await import("../web/engine/model/sources/find.ts");
  const offer = await findModel();
  if (offer.from !== "cache") say(`Fetching ${offer.name} from ${offer.host}`);
  const model = await startModel(offer.load);
  try {
    for (const recorder of recorders()) {
      if (names.length > 0 && !names.includes(recorder.name)) continue;
      writeFileSync(recorder.file, `${JSON.stringify(await recorder.record(model))}\n`);
      say(relative(ROOT, recorder.file));
    }
  } finally {
    model.close();
  }
});
