import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { withAnswerRow } from "../../kit/model/answer-row.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import {
  FOLLOWING_FIELDS,
  followingCells,
  ifFollowing,
  noteAbout,
  quotedWord,
  tokenInWords,
  warningAbout,
} from "../../kit/model/following.ts";
import { pageModel, withModel } from "../../kit/model/page-model.ts";
import { promptOf, SUBJECT_STYLES } from "../../kit/model/sentence.ts";
import { chance, list } from "../../kit/text/format.ts";
import { ladder } from "./ladder.ts";
import type { Recorded } from "./record.ts";
import { arrivalOf, runLens, type Run } from "./run.ts";
import { EXAMPLES, params } from "./settings.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

function findingOf(run: Run): string {
  const arrival = arrivalOf(run);
  const name = tokenInWords(run.answers.followed);
  const end = `ends at ${chance(run.chances[run.chances.length - 1])}`;
  const found =
    arrival === undefined
      ? `${name} ${end}.`
      : `${name} leads ${arrival < run.guesses.length - 1 ? `from layer ${arrival} on` : "only at the last layer"}, and ${end}.`;
  return `${noteAbout(run.answers).text} ${found}`.trim();
}

export default defineFigure({
  name: "lens",
  title: "A language model’s answer, layer by layer",
  caption:
    "What SmolLM2-135M would say next if it stopped after each of its layers. Read upwards, from the prompt to the answer.",
  ...withModel(params, { stops: true, fades: true, ...withAnswerRow(SUBJECT_STYLES) }),
  presets: Object.entries(EXAMPLES).map(([label, sentence]) => ({
    label,
    values: { sentence, answer: "" },
  })),
  height: { wide: 400, narrow: 460 },
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "sentence",
      async recorded() {
        const runs = new Map(Object.entries(await recordings(signal)));
        return ifFollowing(runs.get(promptOf(settings)), settings.answer);
      },
      live: (model) => runLens(model, promptOf(settings), settings.answer, { signal, progress }),
    }),

  view(run, _, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { warns } = noteAbout(run.answers);
    const box = {
      left: 0,
      right: frame.width,
      top: bannerHeight(frame) - 4,
      bottom: frame.height,
    };
    return svg`${banner({ source: run.source, where: "Every layer, at the last token", finding: findingOf(run), warns }, frame)}
      ${ladder(run, box, frame)}`;
  },

  describe(run) {
    if (run.source === "none") return refusalInWords(run);
    const last = run.guesses.slice(-6).map(([best]) => quotedWord(best));
    return `A ${run.source} run. ${findingOf(run)} The last ${last.length} layers guess ${list(last)}.`;
  },

  table(run) {
    const columns = "layer,rank,token_id,token,probability,answer,answer_probability,source";
    if (run.source === "none") return tableOf(columns, {});
    const { source, tokens, guesses, chances, answers } = run;
    const guess = guesses.flatMap((some, layer) =>
      some.map(({ id, text, probability }, i) => [
        layer,
        i + 1,
        id,
        text,
        probability,
        answers.followed.token.text,
        chances[layer],
      ]),
    );
    return tableOf(
      columns,
      {
        guess,
        prompt: tokens.map(({ id, text }, position) => ({ position, tokenId: id, token: text })),
      },
      { source, ...followingCells(answers) },
    );
  },
  result: (run) =>
    run.source === "none"
      ? { ...run }
      : {
          ...run,
          warning: warningAbout(run.answers),
          next: run.guesses.at(-1),
          arrival: arrivalOf(run),
        },
  fields: {
    ...SOURCE_FIELDS,
    ...FOLLOWING_FIELDS,
    tokens: "The prompt’s tokens, as { id, text }",
    guesses: "Each layer’s four likeliest next tokens, as { id, text, probability }",
    next: "The last layer’s, which are the model’s own",
    chances: "The probability of the followed token, after each layer",
    arrival: "The layer from which that token stays the best guess, or null",
  },
});
