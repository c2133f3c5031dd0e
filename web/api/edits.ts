/** The members of a model that write facts, review them and export them. */
import { adapterFiles } from "../engine/model/adapter.ts";
import type { LanguageModel } from "../engine/model/language-model.ts";
import {
  depthsOf,
  editRequest,
  reviewRequest,
  writtenOf,
  siteOf,
} from "../engine/model/editing.ts";
import { published } from "../engine/runtime/operation.ts";
import type { Applied, Fact, ReviewRow } from "../engine/model/facts.ts";
import type { EditedOptions, Editor, TeachOptions } from "./editor.ts";
import { checkChoice, checkCount, readList, readTexts, checkOptions } from "./checks.ts";
import { EDIT_VERSION, readEdit, readFact, type Edit } from "./stored-edit.ts";

const METHOD = ["layer", "under", "store", "keep", "spare", "edits", "signal", "onProgress"];
const FACT = ["template", "subject", "answer", "also"];

type Editing = Editor & {
  /** The option `edits`, as the engine applies it. */
  readWrites: (options: EditedOptions) => Promise<Pick<Applied, "layer" | "key" | "value">[]>;
};

export function editsOf(model: LanguageModel): Editing {
  const { config } = model;
  let id: string | undefined;
  const weightsId = async (signal?: AbortSignal): Promise<string> =>
    (id ??= await model.call("weightsId", {}, signal));

  async function readEdits(edits: unknown, signal?: AbortSignal): Promise<Applied[]> {
    const items = readList("edits", edits, (item) => item);
    const weights = items.length > 0 ? await weightsId(signal) : "";
    return readList("edits", items, (item, name) => readEdit(config, weights, item, name));
  }

  async function write(facts: Fact[], options: TeachOptions): Promise<Edit> {
    const { signal, store = "least-squares" } = options;
    checkCount("layer", options.layer, 0, config.layers - 1);
    checkChoice("under", options.under, ["question", "subject"]);
    checkChoice("store", store, ["least-squares", "outer-product"]);
    const [keep, spare] = [readTexts("keep", options.keep), readTexts("spare", options.spare)];
    const method = { ...siteOf(depthsOf(model), options), store, keep, spare };
    const edits = await readEdits(options.edits, signal);
    const recipe = { ...method, facts };
    const edited = await model.run("edit", editRequest(recipe, edits), {
      signal,
      progress: options.onProgress,
    });
    const { template, subject, answer, also } = facts[0];
    const source = { version: EDIT_VERSION, model: model.name, weights: await weightsId(signal) };
    return {
      ...source,
      template,
      subject,
      answer,
      also,
      ...method,
      ...writtenOf(edited, recipe, config),
    };
  }

  return {
    async readWrites({ edits, signal }) {
      return (await readEdits(edits, signal)).map(({ layer, key, value }) => ({
        layer,
        key,
        value,
      }));
    },
    async edit(options) {
      checkOptions("edit", options, [...FACT, ...METHOD]);
      return await write([readFact(options, "")], options);
    },
    async teach(facts, options = {}) {
      checkOptions("teach", options, METHOD);
      const all = readList("facts", facts, (fact, name) => readFact(fact, `${name}.`));
      return await write(all, options);
    },
    async review(edits, options = {}) {
      checkOptions("review", options, ["prompts", "signal", "onProgress", "onRow"]);
      const { signal, onRow } = options;
      const prompts = readTexts("prompts", options.prompts);
      const request = reviewRequest(await readEdits(edits, signal), prompts);
      const rows: ReviewRow[] = [];
      for await (const review of published(
        model.states("review", request, signal),
        options.onProgress,
      )) {
        for (const row of review.rows.slice(rows.length) as ReviewRow[]) {
          rows.push(row);
          onRow?.(row);
        }
      }
      return rows;
    },
    async adapter(edits, options = {}) {
      checkOptions("adapter", options, ["signal"]);
      const edited = await model.call("editedMatrix", { layer: 0 }, options.signal);
      return adapterFiles(model, edited, await readEdits(edits, options.signal));
    },
  };
}
