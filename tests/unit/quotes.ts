/**
 * What each phrase's paragraph quotes from its figure, by page and by the phrase's words.
 *
 * A quote is `[words, shown]`. Each `#` in the words is a number in the paragraph, and `shown` gives
 * the same numbers from the figure's `result`, its `drawn` text or its `setting`s. Words alone mark
 * numbers that are not the figure's, such as those in a formula.
 */
import { MODEL } from "./quotes-model.ts";

const QUOTES_NO_NUMBER = [];

const of = (list, store) => list.find((entry) => entry.store === store);
const settings =
  (...names) =>
  ({ setting }) =>
    names.map(setting);
const memories = ({ result }) => [result.memories];
const bar = ({ result }, store) => of(result.capacities, store).measured;
const fall = (store) => (figure) => [of(figure.result.capacities, store).ideal, bar(figure, store)];
const holds = ({ result }, store) => of(result.stores, store).capacity;
const keyLab = (store) => (figure) => [holds({ result: figure.result.report }, store)];
const recalled = (rule, { result }) => result.rules.find((one) => one.rule === rule).recalled;
const forgetful = (figure) =>
  ["decay", "delta", "gated-delta"].map((rule) => recalled(rule, figure));
const held = (mode, { result, setting }) =>
  result.sweep.find((one) => one.mode === mode && one.units === setting("units")).held;
const expected = ({ result }, rule, tokens = result.reached) =>
  result.points.find((point) => point.sharpnessRule === rule && point.memories === tokens)
    .expectedRatio;
const dot = ({ result }, count) =>
  result.points.find(({ store, memories }) => store === "least-squares" && memories === count);

const INDEX = {
  "two memories": [["With # memories", memories]],
  "a thousand": [["By #,", memories]],
  "A long key overshoots": [["have length 1"]],
  "Ask with the key itself": QUOTES_NO_NUMBER,
  "at right angles to the key": [
    ["reads #:", ({ result }) => [Math.hypot(...result.read)]],
    ["rank, here #", ({ result }) => [result.rank]],
  ],
  "The closer the keys": QUOTES_NO_NUMBER,
  "no room for a third": QUOTES_NO_NUMBER,
  "Gram matrix": QUOTES_NO_NUMBER,
  "Push M past 64": [["past #", settings("dim")]],
  "Wider keys": QUOTES_NO_NUMBER,
  "Go back to the outer product": [["on key 1, and the read lands on value 1"]],
  "close keys": QUOTES_NO_NUMBER,
  "a third key": QUOTES_NO_NUMBER,
  "Squaring it": [
    ["In # dimensions", settings("dim")],
    ["1/8. Squaring it leaves 1/64, while the target’s 1 stays 1"],
  ],
  "Cubing it": [["holds # memories", ({ result }) => [result.capacity]]],
  "much like a square": [["and holds #", ({ result }) => [result.capacity]]],
  "At a sharpness of 2": [["sharpness of #,", settings("sharpness")]],
  "At 8": [
    ["At # the target", settings("sharpness")],
    ["capacity is #", ({ result }) => [result.capacity]],
  ],
  "“it”": [["gets # of the weight", ({ result }) => [result.weights[result.words.indexOf("cup")]]]],
  "Use one for all three roles": QUOTES_NO_NUMBER,
  "drop the softmax": QUOTES_NO_NUMBER,
};

const TEACH = {
  "A few dozen": QUOTES_NO_NUMBER,
  "A thousand": QUOTES_NO_NUMBER,
  "Twenty thousand": QUOTES_NO_NUMBER,
  "On the key": QUOTES_NO_NUMBER,
  "Where it reads nothing": QUOTES_NO_NUMBER,
  "Closer keys": QUOTES_NO_NUMBER,
  "A third pair": QUOTES_NO_NUMBER,
  "The answer": QUOTES_NO_NUMBER,
  "One cure": QUOTES_NO_NUMBER,
  "A few more": QUOTES_NO_NUMBER,
  Full: QUOTES_NO_NUMBER,
  "A first try": QUOTES_NO_NUMBER,
  Better: QUOTES_NO_NUMBER,
  "Better still": QUOTES_NO_NUMBER,
  Sharper: QUOTES_NO_NUMBER,
  "Nearly full": QUOTES_NO_NUMBER,
  "The next word": QUOTES_NO_NUMBER,
  "No softmax": QUOTES_NO_NUMBER,
  "An older model": QUOTES_NO_NUMBER,
  "A larger one": QUOTES_NO_NUMBER,
  Carelessly: QUOTES_NO_NUMBER,
  Carefully: QUOTES_NO_NUMBER,
};

const FINE_PRINT = {
  ideal: [["measured in 64 dimensions"], ["first reaches 1"]],
  "At ρ=0.8": [
    ["g(1)"],
    ["ρ=#", settings("query-similarity")],
    ["falls from # to #", fall("outer-product")],
    ["ReLU² from # to #", fall("relu2")],
    ["softmax’s from # to #", fall("softmax")],
  ],
  "at ρ=0.95": [
    ["ρ=#", settings("query-similarity")],
    [
      "is # with 32 memories and # with 64, and then improves to # with 128",
      (figure) => [32, 64, 128].map((count) => dot(figure, count).ratio),
    ],
  ],
  "At α=1": [
    ["α=#", settings("key-skew")],
    [
      "# memories for the outer product, # for ReLU² and # for softmax",
      (figure) => ["outer-product", "relu2", "softmax"].map((store) => bar(figure, store)),
    ],
    ["near 2d, at #", (figure) => [bar(figure, "least-squares")]],
  ],
  "At α=4": [
    ["α=#", settings("key-skew")],
    [
      "reaches #, while softmax is down to #",
      (figure) => [bar(figure, "least-squares"), bar(figure, "softmax")],
    ],
    // The capacity falls between two dots, and claims.test.ts holds this number to them.
    ["the median query has a ratio of #"],
  ],
  "shared part of just 1%": [
    ["just #", settings("shared-value")],
    ["from # to #", fall("softmax")],
  ],
  "a sharpness of about 2.5": [
    ["have variance 1, before we scale them to length 1"],
    ["keep it at 1"],
    ["a variance of #", ({ setting }) => [setting("sharpness") / Math.sqrt(64)]],
    ["about #, at which", settings("sharpness")],
    ["softmax holds #", (figure) => [bar(figure, "softmax")]],
  ],
  "At ρ=0.3": [
    ["ρ=#", settings("query-similarity")],
    [
      "holds # memories, and ReLU² holds #",
      (figure) => [bar(figure, "softmax"), bar(figure, "relu2")],
    ],
  ],
  "Lower the sharpness": [["degrees 1, 2 and 3"]],
  "to 128": [
    ["from 64 dimensions to #", settings("dim")],
    ["takes softmax to #", (figure) => [holds(figure, "softmax")]],
  ],
  "in 16 dimensions": [
    [
      "in # dimensions it holds # and ReLU³ #",
      (figure) => [figure.setting("dim"), holds(figure, "softmax"), holds(figure, "relu3")],
    ],
  ],
  "With M0=1,024": [
    ["M0=# and", settings("reference-length")],
    [
      "a ratio of #. The two logarithmic rules are at #, and YaRN’s at #",
      (figure) => ["fixed", "log", "yarn"].map((rule) => expected(figure, rule)),
    ],
  ],
  "high sharpness": QUOTES_NO_NUMBER,
  "In 16 dimensions with M0=256": [
    ["In # dimensions with M0=#,", settings("dim", "reference-length")],
    [
      "a ratio of #, and still climbs to #",
      (figure) => [expected(figure, "log", 256), expected(figure, "log")],
    ],
  ],
  "dropping a perpendicular": QUOTES_NO_NUMBER,
  "walks to the query": QUOTES_NO_NUMBER,
  "10° apart": [
    ["1/sinθ"],
    ["queries of length 1"],
    [
      "#° apart, the duals are # long",
      ({ result }) => [result.angle, Math.hypot(...result.filed[0])],
    ],
  ],
  "Identical keys": QUOTES_NO_NUMBER,
  "With 64 dimensions and 8,192 words": [
    ["With # dimensions and # words", settings("dim", "vocabulary")],
    ["reaches 1 at #", ({ result }) => [result.ratioCapacity]],
    ["right # of the time with #", ({ result, setting }) => [setting("target"), result.capacity]],
  ],
  "Four times the width": [
    [
      "capacity to #, but the capacity by accuracy to #",
      ({ result }) => [result.ratioCapacity, result.capacity],
    ],
  ],
  "a context of 32,768 tokens": [
    ["a context of # tokens", settings("context")],
    [
      "right # of the time takes #",
      ({ result, setting }) => [setting("target"), result.requiredDim],
    ],
  ],
  "The delta rule": [["needs #", ({ result }) => [result.requiredDim]]],
  "At its best write strength, 0.0007": [
    ["write strength, #,", settings("strength")],
    ["needs only #", ({ result }) => [result.requiredDim]],
  ],
  "soon after d writes": QUOTES_NO_NUMBER,
  "128 writes in 32 dimensions": [
    ["# writes in # dimensions", settings("writes", "dim")],
    ["it recalls # of them", (figure) => [recalled("add", figure)]],
    [
      "# memories of that same stream, with γ=#",
      (figure) => [recalled("decay", figure), figure.setting("decay")],
    ],
  ],
  "use a key again": QUOTES_NO_NUMBER,
  Adding: QUOTES_NO_NUMBER,
  "all but perfect up to d pairs": [["past 2d"]],
  "As first set": [
    ["with # pairs", settings("writes")],
    ["recalls #, the delta rule # and the gated one #", forgetful],
  ],
  "With each at its best setting": [["they recall #, # and #", forgetful]],
};

const TRAINED_KEYS = {
  "one unit for each fact": [["stops dead at # facts", ({ drawn }) => [drawn("# of 64 facts")]]],
  "our small layer": [
    [
      "Its # units recall # of # facts",
      ({ result, setting }) => [
        setting("units"),
        result.recalled * setting("memories"),
        setting("memories"),
      ],
    ],
    ["reach 99% only up to # facts", (figure) => [held("random-features", figure)]],
    // A larger layer than the figure can show.
    ["64-dimensional keys and values and 256 units"],
    ["# of 256 facts, # of 512 and # of 1,024"],
  ],
  "train both matrices": [
    [
      "same # units recall # of # facts",
      ({ result, setting }) => [setting("units"), result.recalled, setting("memories")],
    ],
  ],
  "Real facts": [
    // The table that the figure opens on.
    ["our # facts about animals the bounds are # and #"],
    ["need only # terms"],
    ["# about countries take # terms", ({ result }) => [result.facts, result.terms.length]],
  ],
  "freeze the attention": [
    ["then recalls # of its facts", ({ result }) => [result.recalled]],
    // Another database than the figure's.
    ["adding recalls #"],
  ],
  "The second view": [["320 random facts"]],
  "Freeze the embeddings": [
    ["one (#,#) layer", settings("qk-dim", "vo-dim")],
    ["recalls only #", ({ result }) => [result.recalled]],
  ],
  "the median head": [
    ["1/d"],
    ["it is # out of #", ({ result }) => [result.effectiveDim, result.spectrum.length]],
  ],
  "the median head’s": [
    [
      "keeps # random keys apart, but only #",
      (figure) => [figure.drawn("random keys: #"), holds(figure, "softmax")],
    ],
  ],
  "the most crowded head": [["from # in the most", (figure) => [holds(figure, "softmax")]]],
  "the roomiest": [
    ["# in the roomiest", (figure) => [holds(figure, "softmax")]],
    // Worked out from two numbers that are checked here.
    ["Even that is # times short"],
  ],
  "ReLU²": [
    ["drops from # to #", (figure) => [figure.drawn("random keys: #"), holds(figure, "relu2")]],
  ],
  "least squares": [["unmoved, at #", (figure) => [holds(figure, "least-squares")]]],
  "Head 11 of layer 4": [
    ["Head # of layer #", settings("head", "layer")],
    ["gives # of its attention", ({ drawn }) => [drawn("# of its attention is on the previous")]],
    [
      "three directions hold #",
      ({ result }) => [result.spectrum.slice(0, 3).reduce((sum, share) => sum + share)],
    ],
    // Groups of heads, which the figure does not single out.
    ["In the # heads where"],
    ["median capacity is #. In the # where it explains less than half, it is #"],
  ],
  "Head 5 of layer 0": [["Head # of layer #", settings("head", "layer")]],
  Whitening: [["effective dimension back to #", ({ result }) => [result.effectiveDim]]],
  "Softmax’s median head": [["recovers to an estimated #", (figure) => [holds(figure, "softmax")]]],
  "One direction": [
    [
      "have # coordinates, yet they overlap as much as random keys would in #",
      ({ result: { report } }) => [report.dim, report.effectiveDim],
    ],
    ["One direction holds #", ({ result }) => [result.report.spectrum[0]]],
    [
      "holds # random keys",
      ({ result }) => [of(result.report.stores, "outer-product").randomCapacity],
    ],
    ["holds # of these", keyLab("outer-product")],
  ],
  "almost every pair": QUOTES_NO_NUMBER,
  "Centre the keys": [["rises to #", ({ result }) => [result.report.effectiveDim]]],
  "Whiten them too": [
    ["reaches #, a little over #", ({ result: { report } }) => [report.effectiveDim, report.dim]],
    ["now holds #", keyLab("outer-product")],
  ],
  "the closest pairs": [
    [
      "a ratio of #, against #",
      ({ result }) => {
        const { ratio, randomRatio } = of(result.report.stores, "softmax").curve.at(-1);
        return [ratio, randomRatio];
      },
    ],
    ["a similarity of #", ({ result }) => [result.report.closestPairs[0].similarity]],
  ],
  "a curve": [
    ["ends below 1"],
    ["A set of # keys", ({ result }) => [result.report.count]],
    ["holds more than #", ({ result }) => [result.report.count]],
    ["says “more than #”", ({ drawn }) => [drawn("more than #")]],
  ],
  "a reverse dictionary": [
    [
      "# definitions each look for their word among #",
      ({ result: { report } }) => [report.retrieval.queries, report.count],
    ],
    ["ten nearest for #", ({ result }) => [result.report.retrieval.top10]],
  ],
  "Centre and whiten those keys": [
    [
      "rises from # to #",
      ({ result }) => [result.treatments.raw.effectiveDim, result.report.effectiveDim],
    ],
    ["falls to #", ({ result }) => [result.report.retrieval.top10]],
  ],
  "The same queries": [
    [
      "At # of their # dimensions, keeping the keys’ strongest directions, known as PCA, leaves #. Keeping the first coordinates leaves #",
      ({ result }) => {
        const { dim, pca, truncation } = result.report.retrieval.byDim.find(
          ({ dim }) => dim === 32,
        );
        return [dim, result.report.dim, pca.top10, truncation.top10];
      },
    ],
  ],
};

export const QUOTES = {
  index: INDEX,
  model: MODEL,
  "fine-print": FINE_PRINT,
  "trained-keys": TRAINED_KEYS,
  teach: TEACH,
  "key-lab": { "The search example": QUOTES_NO_NUMBER },
};
