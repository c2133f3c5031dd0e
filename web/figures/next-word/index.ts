import { counted } from "../../formats/wording.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { MODEL_PANEL, pageModel, withModel } from "../../kit/model/page-model.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance, list } from "../../kit/text/format.ts";
import { answerTo } from "./answer.ts";
import { params, SIDE, EXAMPLES } from "./settings.ts";
import { view } from "./view.ts";

const side = `max(${100 * SIDE.share}%, ${SIDE.least}px)`;

export default defineFigure({
  name: "next-word",
  title: "A language model picks the next token",
  caption:
    "Each token of the prompt climbs through the layers of SmolLM2-135M, and the top of the last column gives the next one. Press a candidate to add it.",
  ...withModel(params, {
    fades: true,
    panel: { ...MODEL_PANEL, height: { ...MODEL_PANEL.height, wide: 76 } },
    styles: `@container (width >= ${NARROW_BELOW}px) {
    .field { float: left; width: calc(100% - ${side} - ${SIDE.gap}px); }
    .panel { width: ${side}; margin: 0 0 14px auto; }
  }`,
  }),
  presets: Object.entries(EXAMPLES).map(([label, prompt]) => ({ label, values: { prompt } })),
  height: { wide: 430, narrow: 540 },
  compute: ({ signal }, { prompt }, { progress }) =>
    answerTo(prompt, pageModel.current, { signal, progress }),
  view,
  describe(answer) {
    if (answer.source === "none") return refusalInWords(answer);
    const { source, tokens, layers, next, continuation } = answer;
    const likeliest = next
      .slice(0, 3)
      .map((one) => `${quotedToken(one)} at ${chance(one.probability)}`);
    return (
      `A ${source} run of ${counted(tokens.length, "token")} through ${layers} layers. ` +
      `The likeliest next tokens are ${list(likeliest)}. The model goes on: “${continuation}”`
    );
  },
  table(answer) {
    const columns = "rank,token_id,token,probability,continuation,source";
    if (answer.source === "none") return tableOf(columns, {});
    const { source, next, continuation, tokens, layers, attention, mlp } = answer;
    const candidate = next.map(({ id, text, probability }, i) => [
      i + 1,
      id,
      text,
      probability,
      continuation,
    ]);
    const layer = attention.map((share, i) => {
      const position = Math.floor(i / layers);
      return {
        position,
        promptToken: tokens[position].text,
        layer: i % layers,
        attention: share,
        mlp: mlp[i],
      };
    });
    return tableOf(columns, { candidate, layer }, { source });
  },
  result: (answer) =>
    answer.source === "none" ? { ...answer, tokens: [], next: [] } : { ...answer },
  fields: {
    ...SOURCE_FIELDS,
    tokens: "The prompt’s tokens, as { id, text }",
    next: "The ten likeliest next tokens, as { id, text, probability }",
    continuation: "The text that follows when the likeliest token is taken each time",
    layers: "How many layers the model has",
    attention: "The map’s bars for attention, from 0 to 1, at [token × layers + layer]",
    mlp: "The same for the MLPs",
  },
});
