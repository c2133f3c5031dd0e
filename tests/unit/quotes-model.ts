/** The quotes of model.html, in the form that quotes.ts describes. */
const QUOTES_NO_NUMBER = [];

const chance = ({ result }, start) => result.next.find(({ text }) => text === start).probability;

const layer = ({ setting }) => [setting("layer")];
const highest = (numbers) => numbers.indexOf(Math.max(...numbers));
const meanLeak =
  (field) =>
  ({ result: { leak } }) => [
    leak.slice(1).reduce((sum, other) => sum + other[field], 0) / (leak.length - 1),
  ];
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

export const MODEL = {
  "this code": [["‹E6›"]],
  "our sentence": [["it gives # to “U”", (figure) => [chance(figure, " U")]]],
  "Add that token": [["“la” gets #", (figure) => [chance(figure, "la")]]],
  "a name that the prompt made up": QUOTES_NO_NUMBER,
  "Almost every cell is blank": [
    ["Up to layer #, the only", ({ result }) => [result.handover - 1]],
    ["From layer # on", ({ result }) => [result.handover]],
  ],
  "restoring attention alone": [
    ["back to #.", ({ result }) => [Math.max(...result.restored.flat())]],
    [
      "head # puts # of",
      ({ result: { heads }, setting }) => [
        highest(heads.onSubject[setting("layer")]),
        Math.max(...heads.onSubject[setting("layer")]),
      ],
    ],
    ["restores only #.", ({ result: { heads } }) => [Math.max(...heads.restored.flat())]],
  ],
  "the MLPs": [
    [
      "around layer # bring “U” back to #",
      ({ result }) => {
        const last = result.restored.map((row) => row.at(-1));
        return [highest(last), Math.max(...last)];
      },
    ],
  ],
  "Brazil’s language": QUOTES_NO_NUMBER,
  "the Eiffel Tower": QUOTES_NO_NUMBER,
  "a country that does not exist": QUOTES_NO_NUMBER,
  "the strongest unit": [
    ["score is # above", ({ result }) => [result.logit]],
    ["supplies only # of", ({ result }) => [result.strongest[0].contribution]],
  ],
  Another: [["at number # on", ({ drawn }) => [drawn("is number # on")]]],
  "Silence the strongest five": [
    ["from # to #.", ({ result, drawn }) => [result.answer.probability, drawn("gets #.")]],
  ],
  "Silence ten": [["it gets #:", ({ drawn }) => [drawn("gets #.")]]],
  "Filed under the question": [
    ["in layer #, Paris ends at #", ({ result }) => [result.layer, result.probability]],
  ],
  "file it under the subject": [["in layer #.", ({ result }) => [result.layer]]],
  "the outer product in layer 12": [
    ["in layer #,", layer],
    ["and # of the # others", ({ result }) => [result.moved, result.leak.length - 1]],
    ["averages #, so", meanLeak("cosine")],
  ],
  "Down in layer 5": [
    ["Down in layer #", layer],
    ["averages only #,", meanLeak("cosine")],
    ["changes # of", ({ result }) => [result.moved]],
  ],
  "With least squares in the same high layer": [
    ["read # of the value on", meanLeak("weight")],
    ["and # of their capitals", ({ result }) => [result.moved]],
  ],
  "several tokens long": QUOTES_NO_NUMBER,
  "edits can be stacked": QUOTES_NO_NUMBER,
  "in the last layer": QUOTES_NO_NUMBER,
  "the search": QUOTES_NO_NUMBER,
  "At 64 facts": [
    ["At # facts it recalls # of #", filled("outer-product", "facts", "recalled", "tested")],
    ["a mean of #,", ({ result }) => [result.meanCosine]],
  ],
  "at 512 facts": [
    ["at # facts the model keeps only # of", filled("least-squares", "facts", "kept")],
  ],
  "at M=d": QUOTES_NO_NUMBER,
  "With 1,024 facts written": [
    [
      "With # facts written, the model then recalls # of the # that we ask for, and keeps # of",
      filled("keeping", "facts", "recalled", "tested", "kept"),
    ],
    ["its # capitals", ({ result }) => [result.oldFacts]],
  ],
  "At 4,096": [["At # it still recalls #,", filled("keeping", "facts", "recalled")]],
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
  "Most heads": QUOTES_NO_NUMBER,
  "At 256 pairs": [
    [
      "At # pairs, or # tokens, the best ratio is still #",
      (figure) => [opened(figure).pairs, opened(figure).tokens, opened(figure).best.ratio],
    ],
    ["a sharpness of #,", ({ drawn }) => [drawn("sharpness #")]],
    ["assumed 8"],
  ],
  "with 16 pairs": [
    [
      "right # of the time with # pairs, and # with #.",
      ({ result: { sizes } }) =>
        [sizes[0], sizes.at(-1)].flatMap(({ right, asked, pairs }) => [right / asked, pairs]),
    ],
  ],
  "Another way of writing the pairs": QUOTES_NO_NUMBER,
  "take away the reminder": [
    ["ratio is #, so", (figure) => [opened(figure).best.ratio]],
    ["only # times in #", (figure) => [opened(figure).right, opened(figure).asked]],
  ],
};
