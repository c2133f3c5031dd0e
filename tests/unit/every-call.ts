/** What the tests of threads ask a model, in Node and in pages. */

/** A tiny model that is wide enough for its products to be shared out. */
export const WIDE = { config: { hidden_size: 96, intermediate_size: 208 } };

/** Reads, generates, traces and edits. It gives text, so that no driver rounds the numbers. */
export async function everythingOf(model) {
  const prompt = "the cat sat on a mat, é. ".repeat(5);
  const edit = await model.edit({ template: "a {} is", subject: "cat", answer: "x" });
  const numbers = [
    await model.next(prompt, { top: 260 }),
    await model.complete(prompt, { edits: [edit] }),
    await model.trace("a cat is", { against: "a dog is" }),
    edit.key,
    edit.value,
  ];
  return JSON.stringify(numbers);
}
