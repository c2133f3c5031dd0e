import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { pageModel, SHORT_SLIDERS, withModel } from "../../kit/model/page-model.ts";
import { promptOf, SUBJECT_STYLES } from "../../kit/model/sentence.ts";
import { chance } from "../../kit/text/format.ts";
import { headRows } from "./heads.ts";
import type { Recorded } from "./record.ts";
import { recalled, runHeads, type Run } from "./run.ts";
import { EXAMPLES, params, type Settings } from "./settings.ts";
import { weightedWords } from "./words.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

function within({ weights }: Run, settings: Settings): Settings {
  const { layer, head } = settings;
  return {
    ...settings,
    layer: Math.min(layer, weights.length - 1),
    head: Math.min(head, weights[0].length - 1),
  };
}

/** A token that goes on from another is given with its word. */
function pieceInWords(tokens: Run["tokens"], at: number): string {
  const joins = (i: number): boolean =>
    /^\p{L}/u.test(tokens.at(i)?.text ?? "") && /\p{L}$/u.test(tokens[i - 1].text);
  let [first, end] = [at, at + 1];
  while (first > 0 && joins(first)) first--;
  while (joins(end)) end++;
  const text = tokens
    .slice(first, end)
    .map((token) => token.text)
    .join("");
  return quotedWord(tokens[at]) + (end - first > 1 ? `, in ${quotedWord({ text })}` : "");
}

function findingOf({ tokens, weights }: Run, { layer, head }: Settings): string {
  const own = weights[layer][head];
  const [best] = recalled(own);
  const name = `Head ${head} of layer ${layer}`;
  const most = best === tokens.length - 1 ? "the last token itself" : pieceInWords(tokens, best);
  if (own[0] < 0.5) return `${name} puts ${chance(own[best])} of its weight on ${most}.`;
  return `${name} leaves ${chance(own[0])} on the first token, ${quotedWord(tokens[0])}. Idle heads rest there whatever the word, so that need not be recall. Next comes ${most}, with ${chance(own[best])}.`;
}

export default defineFigure({
  name: "head-recall",
  title: "What each head of a language model recalls",
  caption:
    "At the last token, each head of SmolLM2-135M asks for earlier ones, and a bar is the weight that it gives. Press a word to open the head that recalls it most.",
  ...withModel(params, { stops: true, fades: true, styles: SHORT_SLIDERS + SUBJECT_STYLES }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({ label, values })),
  height: { wide: 340, narrow: 490 },
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "sentence",
      recorded: async () =>
        new Map(Object.entries(await recordings(signal))).get(promptOf(settings)),
      live: (model) => runHeads(model, promptOf(settings), { signal, progress }),
    }),

  view(run, asked, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const settings = within(run, asked);
    const { source, tokens, weights } = run;
    const { layer, head } = settings;
    const { width, height, narrow } = frame;
    const top = bannerHeight(frame) + (narrow ? 0 : 6);
    const [words, heads] = narrow
      ? [
          { left: 0, right: width, top: top + 22, bottom: height - 204 },
          { left: 0, right: width, top: height - 194, bottom: height - 1 },
        ]
      : [
          { left: 0, right: width - 310, top: top + 18, bottom: height },
          { left: width - 280, right: width, top, bottom: height - 1 },
        ];
    const focus = { layer, token: tokens.length - 1, part: "attention" as const };
    const map = { tokens: tokens.length, layers: weights.length, focus };
    return svg`${banner({ source, where: `Layer ${layer}’s attention`, map, finding: findingOf(run, settings) }, frame)}
      ${weightedWords(run, weights[layer][head], words, frame)}${headRows(run, settings, heads, frame)}`;
  },

  describe: (run, settings) =>
    run.source === "none"
      ? refusalInWords(run)
      : `A ${run.source} run. ${findingOf(run, within(run, settings))}`,

  table(run, settings) {
    const columns = ["layer", "head", "position", "token", "weight", "source"];
    if (run.source === "none") return { columns, rows: [] };
    const { layer } = within(run, settings);
    const rows = run.weights[layer].flatMap((own, head) =>
      own.map((weight, i) => [layer, head, i, run.tokens[i].text, weight, run.source]),
    );
    return { columns, rows };
  },
  used: (run, settings) => (run.source === "none" ? {} : within(run, settings)),
  result(run, settings) {
    if (run.source === "none") return { ...run };
    const { layer, head } = within(run, settings);
    const own = run.weights[layer][head];
    const [position] = recalled(own);
    const { text } = run.tokens[position];
    return { ...run, resting: own[0], recalled: { position, text, weight: own[position] } };
  },
  fields: {
    ...SOURCE_FIELDS,
    tokens: "The prompt’s tokens, as { id, text }",
    weights: "The last token’s weight on each, at [layer][head][token]",
    resting: "The open head’s weight on the first token",
    recalled: "Of the others, the one that it gives most, as { position, text, weight }",
  },
});
