/** Remakes what figures show before the model has loaded: `tsx scripts/record.ts [NAME…]`. */
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { LanguageModel } from "../web/engine/model/language-model.ts";
import { MODELS, USUAL } from "../web/kit/model/recorded-models.ts";
import { buildEngine } from "./engine.ts";
import { ROOT, say, StepFailure, whenRunDirectly } from "./shell.ts";
import { figureFiles, importDefault } from "./site/figures.ts";

const VERSION = 1;

type Runs = object;

type Make = (model: LanguageModel) => Promise<unknown>;

export interface Recorder {
  name: string;
  /** The model to record, if not the default. */
  source: string | undefined;
  /** Its record.ts. */
  script: string;
  /** Its recordings.json. */
  file: string;
  record(
    model: LanguageModel,
  ): Promise<{ version: number; model: string; config: object; runs: Runs }>;
}

/** Makes inputs that a figure's live runs use too, because they take minutes. */
export interface Preparer {
  name: string;
  /** Its prepared.json, which has an entry for each part. */
  file: string;
  parts(): Promise<Record<string, Make>>;
}

function figuresWith(
  script: string,
  output: string,
): { name: string; script: string; file: string }[] {
  return figureFiles()
    .map(({ name, path }) => ({
      name,
      script: join(dirname(path), script),
      file: join(dirname(path), output),
    }))
    .filter(({ script }) => existsSync(script));
}

/** A figure's record-ID.ts makes recordings-ID.json with another model, and is named NAME/ID. */
export function recorders(): Recorder[] {
  return Object.entries(MODELS).flatMap(([id, { source }]) => {
    const tail = id === USUAL ? "" : `-${id}`;
    return figuresWith(`record${tail}.ts`, `recordings${tail}.json`).map(
      ({ name, script, file }) => {
        const record: Recorder["record"] = async (model) => {
          const run = await importDefault<(model: LanguageModel) => Promise<Runs>>(script);
          const { layers, width, heads, units, vocabulary } = model.config;
          const config = { layers, width, heads, units, vocabulary };
          return { version: VERSION, model: model.name, config, runs: await run(model) };
        };
        return { name: name + tail.replace("-", "/"), source, script, file, record };
      },
    );
  });
}

export function preparers(): Preparer[] {
  return figuresWith("prepare.ts", "prepared.json").map(({ name, script, file }) => ({
    name,
    file,
    parts: () => importDefault<Record<string, Make>>(script),
  }));
}

function save(file: string, data: object): void {
  writeFileSync(file, `${JSON.stringify(data)}\n`);
  say(relative(ROOT, file));
}

await whenRunDirectly(import.meta.url, async () => {
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !recorders().some((one) => one.name === name));
  if (unknown) throw new StepFailure(`There is no figure "${unknown}" with a record.ts`);
  await buildEngine();
  const { startModel } = await import("../web/engine/model/language-model.ts");
  const { findModel } = await import("../web/engine/model/sources/find.ts");
  const using = async (source: string | undefined, make: Make): Promise<object> => {
    const offer = await findModel({ source });
    if (offer.from !== "cache") say(`Fetching ${offer.name} from ${offer.host}`);
    const model = await startModel(offer.load);
    return (await make(model).finally(() => model.close())) as object;
  };
  const asked = ({ name }: { name: string }): boolean => names.length === 0 || names.includes(name);
  for (const preparer of preparers().filter(asked)) {
    const prepare: Make = async (model) => {
      const parts: Record<string, unknown> = {};
      for (const [part, make] of Object.entries(await preparer.parts()))
        parts[part] = await make(model);
      return { version: VERSION, model: model.name, parts };
    };
    save(preparer.file, await using(undefined, prepare));
  }
  for (const recorder of recorders().filter(asked))
    save(recorder.file, await using(recorder.source, (model) => recorder.record(model)));
});
