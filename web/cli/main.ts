#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { quote, visible } from "../formats/wording.ts";
import { registerAnalyze } from "./analyze.ts";
import { registerAsk } from "./ask.ts";
import { copySite } from "./copy.ts";
import { registerEdit } from "./edit.ts";
import { registerMeasure } from "./measure.ts";
import { chosenFolder } from "./model-cache.ts";
import { filesToCopy, offerModel, registerModel } from "./model.ts";
import { parseNumber } from "./options.ts";
import { parseSiteUrl } from "./previews.ts";
import { serve } from "./serve.ts";
import { builtSite, PACKAGE_ROOT } from "./site.ts";
import { registerSize } from "./size.ts";
import { registerTrace } from "./trace.ts";

const BAD_INPUT = 2;

function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as {
    version: string;
  };
  const program = new Command("matrix-memory")
    .description("How much can a neural layer remember? With no command, serves the article.")
    .version(version)
    .helpCommand(true)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });

  program
    .command("copy")
    .description("copy the site into a folder, never overwriting files that are not ours")
    .argument("<dir>", "where the site should go, such as static/matrix-memory")
    .option("--model", "also copy the packed language model, into <dir>/model")
    .option("--url <address>", "where <dir> will be published, for link previews", parseSiteUrl)
    .action(async (folder: string, { model, url }: { model?: true; url?: string }) => {
      const options = { model: model && (await filesToCopy()), url };
      const { files, keptHeaders } = copySite(builtSite(), folder, options);
      console.log(`Copied ${files} files into ${visible(folder)}`);
      if (keptHeaders) {
        console.log(
          "Its own _headers stays. docs/publishing.md has those that the model's threads need.",
        );
      }
    });
  registerModel(program);
  registerAsk(program);
  registerTrace(program);
  registerEdit(program);
  registerMeasure(program);
  registerSize(program);
  registerAnalyze(program);

  // Set after the commands exist, so that they do not inherit it.
  return program
    .allowExcessArguments()
    .option("--port <n>", "the port to serve on, or 0 for any free one", parseNumber)
    .option("--model", "once serving, download the language model if it is missing")
    .hook("preSubcommand", (_program, command) => {
      const [flag] = Object.keys(program.opts());
      if (flag)
        throw new Error(`--${flag} is for serving, and does not go before ${command.name()}.`);
    })
    .action(async ({ port, model = false }: { port?: number; model?: boolean }) => {
      if (program.args.length > 0) {
        const commands = program.commands.map((command) => command.name()).join(", ");
        throw new Error(`There is no command ${quote(program.args[0])}. Try one of ${commands}.`);
      }
      await serve(builtSite(), port, chosenFolder);
      await offerModel(model);
    });
}

function reasonFor(error: unknown): string {
  if (error instanceof CommanderError) {
    return error.message.replace(/^error: /, "").replace("\n(Did you", " (Did you");
  }
  return error instanceof Error ? error.message : String(error);
}

function fail(reason: string): void {
  if (process.exitCode !== BAD_INPUT) console.error(`matrix-memory: ${visible(reason)}`);
  process.exitCode = BAD_INPUT;
}

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (code === "EPIPE") return;
  fail(`Cannot write the output: ${code === "ENOSPC" ? "the disk is full" : message}.`);
});
// With nowhere to report it, a failure here must not hide the result.
process.stderr.on("error", () => undefined);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) fail(reasonFor(error));
}
