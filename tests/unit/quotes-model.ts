/** The quotes of model.html, in the form that quotes.ts describes. */
const QUOTES_NO_NUMBER = [];

const followed = ({ result }) => [result.answers.followed.probability];
const known = ({ result }) => [Number(result.known.towns.value.toPrecision(2))];
const filled =
  (store, ...fields) =>
  ({ result, setting }) => {
    const point = result.points.find(
      (one) => one.store === store && one.facts === setting("facts"),
    );
    return fields.map((field) => point[field]);
  };
const opened = ({ result, setting }) =>
  result.sizes.find(({ pairs }) => pairs === setting("pairs"));
const movedTowns = ({ result }) => result.towns.filter(({ country, now }) => now !== country);

/** The most that five MLPs restore at one token, leaving out those that include the first. */
const restoredAt =
  (token) =>
  ({ result: { restored, answer, against, tokens } }) => {
    const at = tokens.findLastIndex(({ text }) => text === token);
    const most = Math.max(...restored.slice(3).map((row) => row[at]));
    return [(most - against.probability) / (answer.probability - against.probability)];
  };

export const MODEL = {
  "For most of the way up": [
    [
      "layer # guesses",
      ({ result }) => [result.guesses.findIndex(([{ text }]) => text === " capital")],
    ],
    ["from layer #, and ends at #.", ({ result }) => [result.arrival, result.chances.at(-1)]],
  ],
  "“The capital of France is”": [["and Paris gets #. So", followed]],
  "Add “the city of”": [["suggest, and Paris gets #", followed]],
  "It places most of them": [
    ["them, # in all", ({ result }) => [result.right]],
    [
      "about # of the time",
      ({ result: { bands } }) => [
        bands.reduce((sum, band) => sum + band.invented.value, 0) / bands.length,
      ],
    ],
  ],
  "SmolLM2-360M": [["SmolLM2-360M"], ["knows about # of", known]],
  "GPT-2": [["and knows about #.", known]],
  "Almost every cell is blank": [
    ["Up to layer #, the only", ({ result }) => [result.handover - 1]],
    ["From layer # on", ({ result }) => [result.handover]],
  ],
  "restoring attention alone": [
    ["We traced 12 facts"],
    [
      "handed over in layer #.",
      ({ result }) => [result.restored.findIndex((row) => row.at(-1) > 0.1)],
    ],
  ],
  "The MLPs": QUOTES_NO_NUMBER,
  "Darwin’s theory": [
    ["last token restore #.", restoredAt(" of")],
    ["at most # under a swap", restoredAt(" Darwin")],
  ],
  "Messi’s sport": [["subject restore #,", restoredAt("i")]],
  "under noise": [["at most # under a swap"], ["noise they restore #.", restoredAt(" Darwin")]],
  "In GPT-2": QUOTES_NO_NUMBER,
  "Head 4 of layer 23": [
    [
      "Head # of layer # puts # of",
      ({ result, setting }) => [setting("head"), setting("layer"), result.recalled.weight],
    ],
  ],
  "a head with nothing to fetch": QUOTES_NO_NUMBER,
  "the subject comes first": QUOTES_NO_NUMBER,
  "This unit": QUOTES_NO_NUMBER,
  Another: QUOTES_NO_NUMBER,
  "the strongest unit": [
    ["score is # above", ({ result }) => [result.logit]],
    ["supplies only # of", ({ result }) => [result.strongest[0].contribution]],
  ],
  "Silence the strongest five": [
    ["from # to #.", ({ result, drawn }) => [result.answer.probability, drawn("% to #.")]],
  ],
  "Filed under the question": [
    ["in layer #, Paris ends at #", ({ result }) => [result.layer, result.probability]],
  ],
  "file it under the subject": [["in layer #.", ({ result }) => [result.layer]]],
  "the outer product in layer 12": [
    ["in layer #,", ({ setting }) => [setting("layer")]],
    [", # of the # other", ({ result }) => [result.moved, result.leak.length - 1]],
    [
      "averages #, so",
      ({ result: { leak } }) => [
        leak.slice(1).reduce((sum, { cosine }) => sum + cosine, 0) / (leak.length - 1),
      ],
    ],
  ],
  "One careless write": [
    [
      "moves # of the # towns, and sends # of",
      (figure) => [
        movedTowns(figure).length,
        figure.result.towns.length,
        movedTowns(figure).filter(({ now }) => now === "Peru").length,
      ],
    ],
  ],
  "With least squares in the same layer": [
    ["that move is #.", (figure) => [movedTowns(figure).length]],
  ],
  "several tokens long": QUOTES_NO_NUMBER,
  "edits can be stacked": QUOTES_NO_NUMBER,
  "in the last layer": QUOTES_NO_NUMBER,
  "the search": QUOTES_NO_NUMBER,
  "At 64 facts": [
    ["At # facts it recalls # of", filled("outer-product", "facts", "recalled")],
    ["a mean of #,", ({ result }) => [result.meanCosine]],
  ],
  "at 1,024 facts": [
    ["at # facts the model keeps only # of", filled("least-squares", "facts", "kept")],
  ],
  "at M=d": QUOTES_NO_NUMBER,
  "With 1,024 facts written": [
    [
      "With # facts written, the model then recalls # of the # that we ask for, and keeps # of",
      filled("keeping", "facts", "recalled", "tested", "kept"),
    ],
    ["its # real towns", ({ result }) => [result.oldFacts]],
  ],
  "128 facts": [
    ["Even # facts cost it #.", (figure) => [figure.setting("facts"), movedTowns(figure).length]],
  ],
  "With 64 pairs": [
    [
      "With # pairs, only # have",
      ({ result, setting }) => [setting("pairs"), result.ratio.filter((ratio) => ratio < 1).length],
    ],
    ["a ratio below 1"],
    [
      "Head # of layer # is one, at #,",
      ({ setting, drawn }) => [setting("head"), setting("layer"), drawn(": ratio #,")],
    ],
  ],
  "With two of them blinded": [
    ["the last # tokens", ({ drawn }) => [drawn("past # tokens")]],
    [
      "its # right answers fall to #.",
      (figure) => [opened(figure).right, figure.result.blinded.right],
    ],
    [
      "guesses # of # tokens, where before it guessed #.",
      ({ result: { blinded, prose } }) => [blinded.prose.right, prose.asked, prose.right],
    ],
  ],
  "At 256 pairs": [
    [
      "At # pairs, or # tokens, the best ratio is still #",
      (figure) => [opened(figure).pairs, opened(figure).tokens, opened(figure).best.ratio],
    ],
    ["Here it is #,", ({ drawn }) => [drawn("sharpness #")]],
    ["assumed 8"],
  ],
  "with 16 pairs": [
    [
      "right # of the time with # pairs, and # with #.",
      ({ result: { sizes } }) =>
        [sizes[0], sizes.at(-1)].flatMap(({ right, asked, pairs }) => [right / asked, pairs]),
    ],
  ],
  "take away the reminder": [
    ["ratio is #, so", (figure) => [opened(figure).best.ratio]],
    ["only # times in #", (figure) => [opened(figure).right, opened(figure).asked]],
  ],
};
