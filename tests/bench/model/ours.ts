/** Our engine, through the package's `openModel`. Its times include tokenizing and messages. */
import { expectTokens, freshPrompts, QUESTION, timed, type Runtime } from "./job.ts";

const LIBRARY = "/lib/model-browser.js";

export async function openOurs(threads: number, folder = "model"): Promise<Runtime> {
  const { openModel } = await import(/* @vite-ignore */ LIBRARY);
  const model = await openModel({ source: `${location.origin}/${folder}/`, threads });
  if (model.threads !== threads) throw new Error(`It has ${model.threads} threads, not ${threads}`);
  const fresh = freshPrompts();
  const count = async (text: string) => (await model.tokenize(text)).length;
  return {
    answer: () => model.complete(QUESTION, { tokens: 8 }),
    async edit() {
      const fact = {
        template: "The capital of {} is the city of",
        subject: "Kenya",
        answer: "Paris",
      };
      await model.review([await model.edit(fact)]);
    },
    async run({ read, generate }) {
      const prompt = fresh(read);
      expectTokens("read", await count(prompt), read);
      const times = { read: await timed(() => model.next(prompt)), generate: 0 };
      if (generate === 0) return times;
      // The prompt is now cached, and the first new token comes of reading it.
      let text: string;
      const tokens = generate + 1;
      times.generate = await timed(async () => (text = await model.complete(prompt, { tokens })));
      // An early end would flatter the time. Tokenizing afresh may merge a pair or two.
      const made = await count(text);
      if (made < tokens - 2) expectTokens("generated", made, tokens);
      return times;
    },
  };
}
