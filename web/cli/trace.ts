import { Option, type Command } from "commander";
import type { Trace, TraceView } from "../api/model.ts";
import { REACH } from "../engine/model/facts.ts";
import { visible } from "../formats/wording.ts";
import { FROM, openChosenModel } from "./model.ts";
import { parseNumber, withFormats, type Formats } from "./options.ts";
import { formatPercent, formatTable, printJson, printRecords, withProgress } from "./output.ts";

interface TraceOptions extends Formats {
  against?: string;
  noise?: boolean;
  subject?: string;
  draws?: number;
  view: TraceView;
  answer?: string;
  from?: string;
}

function printCells({ restored, tokens, answer, against }: Trace): void {
  const cells = restored.flatMap((row, layer) =>
    row.map((probability, position) => ({
      layer,
      position,
      token: tokens[position].text,
      answer: answer.text,
      probability,
      clean: answer.probability,
      spoilt: against.probability,
    })),
  );
  printRecords(cells);
}

function printGrid({ restored, tokens, answer, against }: Trace, spoiling: string): void {
  const [clean, spoilt] = [answer, against].map(({ probability }) => formatPercent(probability));
  const heading = `${JSON.stringify(answer.text)} gets ${clean}, and ${spoilt} ${spoiling}.`;
  console.log(`${visible(heading)} With one state restored:\n`);
  const rows = restored.map((row, layer) => [String(layer), ...row.map(formatPercent)]);
  console.log(formatTable(["layer", ...tokens.map(({ text }) => JSON.stringify(text))], rows));
}

async function trace(prompt: string, { from, json, csv, ...options }: TraceOptions): Promise<void> {
  const { against, noise, subject, view } = options;
  // Before a download that may take minutes.
  if (noise ? subject === undefined : against === undefined)
    throw new Error("Give --against with another sentence, or --noise with --subject.");
  if (subject !== undefined && !prompt.includes(subject.trim()))
    throw new Error("The prompt does not hold the subject");
  const model = await openChosenModel(from);
  try {
    const found = await withProgress(
      (onProgress) => model.trace(prompt, { ...options, onProgress }),
      "Tracing",
    );
    if (json) printJson({ model: model.name, prompt, view, ...found });
    else if (csv) printCells(found);
    else printGrid(found, noise ? "with noise on the subject" : "after the other sentence");
  } finally {
    model.close();
  }
}

export function registerTrace(program: Command): void {
  const command = program
    .command("trace")
    .description("find the layers and tokens that carry a fact in the language model")
    .argument("<prompt>", "a sentence that leads up to the answer, in quotes")
    .addOption(
      new Option("--against <prompt>", "the same sentence about another subject").conflicts([
        "noise",
        "subject",
        "draws",
      ]),
    )
    .option("--noise", "add noise to the subject instead")
    .option("--subject <text>", "the part of the prompt that gets the noise")
    .option("--draws <n>", "how many draws of the noise to average (default: 10)", parseNumber)
    .addOption(
      new Option("--view <state>", "what to restore").choices(Object.keys(REACH)).default("stream"),
    )
    .option("--answer <text>", "the answer to follow (default: the likeliest token)")
    .option(...FROM);
  withFormats(command, "the trace", "its cells").action(trace);
}
