/** What the figure has to show for a prompt: a live run, a recorded one, or the reason for neither. */
import type { LanguageModel } from "../../engine/model/model.ts";
import type { Watch } from "../../kit/load/once.ts";
import recordings from "./recordings.json" with { type: "json" };
import { runPrompt } from "./run.ts";
import type { Run } from "./run.ts";

export type Answer =
  | ({ source: "live" | "recorded" } & Run)
  | { source: "none"; layers: number; problem: string; remedy: string };

const RECORDED = new Map<string, Run>(Object.entries(recordings.runs));

function refusal(problem: string, remedy: string): Answer {
  return { source: "none", layers: recordings.config.layers, problem, remedy };
}

export async function* answerTo(
  prompt: string,
  model: LanguageModel | undefined,
  watch: Watch,
): AsyncGenerator<Answer, void, void> {
  if (prompt === "") {
    return yield refusal(
      "The prompt is empty",
      "The model needs at least one token to go on from. Type a word or two.",
    );
  }
  if (!model) {
    const run = RECORDED.get(prompt);
    return yield run
      ? { source: "recorded", ...run }
      : refusal(
          "This prompt needs the model",
          "It has no recording, so it will run once the model has loaded. Until then, choose a recorded prompt.",
        );
  }
  watch.progress?.(0);
  try {
    for await (const run of runPrompt(model, prompt, watch)) yield { source: "live", ...run };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    yield refusal("This prompt cannot be read", `${error.message.replace(/\.$/, "")}.`);
  }
}
