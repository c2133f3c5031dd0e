/** The members of a model that look inside it. */
import {
  REACH,
  type ContributingUnit,
  type Inquiry,
  type Lens,
  type Reply,
  type Trace,
  type TraceView,
} from "../engine/model/facts.ts";
import type { LanguageModel } from "../engine/model/language-model.ts";
import type { Inquiry as CoreInquiry, GivenWrite } from "#generated/model/bindings.ts";
import { unpacked } from "../engine/runtime/arrays.ts";
import { checkChoice, checkCount, checkOptions, checkText, fieldsOf, readList } from "./checks.ts";
import type { EditedOptions } from "./editor.ts";
import type { Prober, TraceOptions } from "./prober.ts";

/** In standard deviations of the embeddings, as in ROME. */
const USUAL_NOISE = 3;
const TRACE = ["against", "noise", "subject", "draws", "view", "answer", "signal", "onProgress"];
const SITE = ["activation", "layer", "token"];

/** How the prompt is spoilt, as the engine takes it. */
function spoilingOf({ against, noise = false, subject, draws }: TraceOptions): object {
  if (noise === false) {
    if (against === undefined) throw new RangeError("trace needs against, or noise and a subject");
    if (subject !== undefined || draws !== undefined)
      throw new RangeError("subject and draws go with noise, not with against");
    checkText("against", against);
    if (against === "") throw new RangeError("against is empty");
    return { against };
  }
  if (against !== undefined) throw new RangeError("trace takes against or noise, not both");
  if (noise !== true && !(typeof noise === "number" && noise > 0))
    throw new RangeError("noise must be true, or a number above 0");
  if (subject === undefined) throw new RangeError("noise needs a subject");
  checkText("subject", subject);
  checkCount("draws", draws, 1, 1000);
  return { noise: noise === true ? USUAL_NOISE : noise, subject, draws };
}

/** The engine checks the fields that it knows. */
function readInquiry(item: unknown, name: string): CoreInquiry {
  checkOptions(name, item, ["tokens", "top", "record", "replace", "watch"]);
  const { tokens, record, replace } = fieldsOf(item);
  readList(`${name}.record`, record, (site, place) => checkOptions(place, site, SITE));
  readList(`${name}.replace`, replace, (site, place) =>
    checkOptions(place, site, [...SITE, "values", "start", "add"]),
  );
  const ids = readList(`${name}.tokens`, tokens, (token, place) => {
    const id = fieldsOf(token).id ?? token ?? null;
    checkCount(place, id, 0, 2 ** 31 - 1);
    return id as number;
  });
  return { ...(item as Inquiry), tokens: ids };
}

export function probesOf(
  model: LanguageModel,
  readWrites: (options: EditedOptions) => Promise<GivenWrite[]>,
): Prober {
  const { layers, units, vocabulary } = model.config;
  return {
    async trace(prompt, options): Promise<Trace & { noised: number[] }> {
      checkOptions("trace", options, TRACE);
      const { answer, signal, onProgress: progress } = options;
      const view: TraceView = options.view ?? "stream";
      checkText("prompt", prompt);
      checkChoice("view", view, Object.keys(REACH));
      if (answer !== undefined) checkText("answer", answer);
      const request = { prompt, answer, activation: view, reach: REACH[view] };
      const { answerText, noised, ...found } = await model.run(
        "trace",
        { ...request, ...spoilingOf(options) },
        { signal, progress },
      );
      const { id, probability, text } = found.answer;
      return {
        ...unpacked(found),
        answer: text === answerText ? found.answer : { id, text: answerText, probability },
        noised: [...noised],
      };
    },
    async units(prompt, options = {}): Promise<ContributingUnit[]> {
      checkOptions("units", options, ["top", "answer", "signal"]);
      const { top = Math.min(20, layers * units), answer } = options;
      checkText("prompt", prompt);
      checkCount("top", top, 1, layers * units);
      if (answer !== undefined) checkText("answer", answer);
      const word =
        answer === undefined
          ? undefined
          : (await model.run("answers", { prompt, answer }, options)).followed;
      const request = { prompt: prompt + (word?.lead ?? ""), top, answer: word?.token.id };
      return (await model.run("units", request, options)).strongest;
    },
    async lens(prompt, options = {}): Promise<Lens> {
      checkOptions("lens", options, ["top", "signal"]);
      const { top = Math.min(5, vocabulary) } = options;
      checkText("prompt", prompt);
      checkCount("top", top, 1, vocabulary);
      const { tokens, guesses } = await model.run("lens", { prompt, top }, options);
      return { tokens, guesses };
    },
    async read(inquiries, options = {}): Promise<Reply[]> {
      checkOptions("read", options, ["edits", "signal"]);
      const all = readList("inquiries", inquiries ?? null, readInquiry);
      const replies = await model.read(all, { ...options, edits: await readWrites(options) });
      return replies.map(({ ids, probabilities, watched, recorded }) => {
        return {
          ids: [...ids],
          probabilities: [...probabilities],
          watched: [...watched],
          recorded,
        };
      });
    },
  };
}
