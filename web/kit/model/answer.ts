/** What a figure has to show: a live run, a recorded one, or the reason for neither. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { State } from "../../engine/runtime/operation.ts";
import type { Frame } from "../figure/frame.ts";
import type { AnyValues } from "../figure/params.ts";
import { loadCode } from "../load/code.ts";

export interface Refusal {
  source: "none";
  problem: string;
  remedy: string;
}

export type Answer<Run> = ({ source: "live" | "recorded" } & Run) | Refusal;

/** Settings that no model could run. */
export class Unusable extends RangeError {
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    super(problem);
    this.remedy = remedy;
  }
}

interface Sources<Run> {
  model: LanguageModel | undefined;
  /** What the reader gives the figure, for messages: "sentence". */
  noun: string;
  /** Either may throw `Unusable`. */
  recorded(): Run | undefined | Promise<Run | undefined>;
  live(model: LanguageModel): AsyncIterable<Run>;
}

/** Large recordings load when a figure first needs them. */
export function recorded<Runs>(
  load: () => Promise<{ default: { runs: unknown } }>,
): (signal: AbortSignal) => Promise<Runs> {
  return async (signal) => (await loadCode(load, { signal })).default.runs as Runs;
}

export async function* answers<Run>(
  sources: Sources<Run>,
): AsyncGenerator<Answer<Run>, void, void> {
  const { model, noun } = sources;
  try {
    if (model) {
      for await (const run of sources.live(model)) yield { source: "live", ...run };
      return;
    }
    const run = await sources.recorded();
    if (run) return yield { source: "recorded", ...run };
    throw new Unusable(
      `This ${noun} needs the model`,
      `It has no recording, so it will run once the model has loaded. Until then, choose a recorded ${noun}.`,
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const [problem, remedy] =
      error instanceof Unusable
        ? [error.message, error.remedy]
        : [`This ${noun} cannot be read`, `${error.message.replace(/\.$/, "")}.`];
    yield { source: "none", problem, remedy };
  }
}

/** Takes the press from each reading that leads to no recording, since it would blank the figure. */
export function keptToRecordings(frame: Frame, isRecorded: (changes: AnyValues) => boolean): Frame {
  return {
    ...frame,
    reading({ choose, ...reading }) {
      if (!choose || isRecorded(choose))
        return frame.reading({ ...reading, ...(choose && { choose }) });
      const text = reading.text.replace(
        /Press (to [^\n]*)$/,
        "Once the model has loaded, press $1",
      );
      frame.reading({ ...reading, text });
    },
  };
}

/** Drawing every state would keep the page too busy to take the next key. */
const DRAW_EVERY_MS = 100;

/** Runs an operation to its end. `see` hears of every state, and now and then what it gives is yielded. */
export async function* watching<Result, Run>(
  states: AsyncIterable<State<Result>>,
  see: (state: State<Result>) => Run | undefined,
): AsyncGenerator<Run, Result> {
  let drawnAt = performance.now();
  for await (const state of states) {
    if (state.progress === 1) return state.result as Result;
    const run = see(state);
    if (run === undefined || performance.now() - drawnAt < DRAW_EVERY_MS) continue;
    yield run;
    drawnAt = performance.now();
  }
  throw new Error("The operation ended without a result.");
}

/** To four decimal places, as plain data. Live runs are rounded too, so they equal their recordings. */
export function rounded<Data>(data: Data): Data {
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(1e4 * value) / 1e4 : value;
  return JSON.parse(JSON.stringify(data, round)) as Data;
}

/** The fields of `result` that every such figure has. */
export const SOURCE_FIELDS = {
  source: "“live” if the model ran in this browser, “recorded”, or “none” if there is no answer",
  problem: "Why there is no answer, or null",
};

export function refusalInWords({ problem, remedy }: Refusal): string {
  return `${problem}. ${remedy}`;
}
