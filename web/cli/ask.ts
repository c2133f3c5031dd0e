import type { Command } from "commander";
import { openModel, type Candidate } from "../api/model.ts";
import { visible } from "../formats/wording.ts";
import { chosenFolder } from "./model-cache.ts";
import { chosenSource, fetchModel } from "./model.ts";
import { parseNumber, withFormats, type Formats } from "./options.ts";
import { formatCell, formatTable, printJson, printRecords } from "./output.ts";

interface AskOptions extends Formats {
  top?: number;
  tokens?: number;
}

/** In quotes, since a space before a word makes it another token. */
function spelling({ text, bytes }: Candidate): string {
  if (!bytes) return JSON.stringify(text);
  return bytes.map((byte) => `<${byte.toString(16).toUpperCase().padStart(2, "0")}>`).join("");
}

async function ask(prompt: string, { top, tokens, json, csv }: AskOptions): Promise<void> {
  // Before a download that may take minutes.
  if (prompt === "") throw new Error("The prompt is empty");
  const source = chosenSource();
  if (source === undefined && !chosenFolder()) await fetchModel();
  const model = await openModel({ source });
  try {
    const next = await model.next(prompt, { top });
    if (csv) return printRecords(next, ["id", "text", "probability"]);
    const continuation = await model.complete(prompt, { tokens });
    if (json) {
      const { name } = model;
      return printJson({
        model: name,
        prompt,
        tokens: await model.tokenize(prompt),
        next,
        continuation,
      });
    }
    const rows = next.map((token) => [spelling(token), formatCell(token.probability)]);
    console.log(formatTable(["next token", "probability"], rows));
    if (tokens !== 0)
      console.log(`\n${(prompt + continuation).split("\n").map(visible).join("\n")}`);
  } finally {
    model.close();
  }
}

export function registerAsk(program: Command): void {
  const command = program
    .command("ask")
    .description("give the language model's likeliest next tokens, and its continuation")
    .argument("<prompt>", "the start of a text, in quotes")
    .option("--top <n>", "how many next tokens to list (default: 10)", parseNumber)
    .option("--tokens <n>", "the most tokens to continue by (default: 16)", parseNumber);
  withFormats(
    command,
    "the tokens, the next tokens and the continuation",
    "the next tokens",
  ).action(ask);
}
