/** Prints the bytes that the model holds after its first edit, and its 50th. It needs --expose-gc. */
import { editRequest } from "../../../web/engine/model/editing.ts";
import { findModel } from "../../../web/engine/model/sources/find.ts";
import { subjectsIn, TESTED } from "../../../web/figures/fact-edit/plan.ts";
import { modelInThread } from "../../unit/model-in-thread.ts";

const template = "The capital of {} is the city of";
const subjects = subjectsIn(TESTED);
const model = await modelInThread((await findModel()).load);
const held = [];
for (let made = 1; made <= 50; made++) {
  const subject = subjects[made % subjects.length];
  const facts = [{ template, subject, answer: "Paris" }];
  const method = { layer: 24 + (made % 3), under: "question", store: "least-squares" };
  const { write } = model.run("edit", editRequest({ ...method, facts, keep: [], spare: [] }, []));
  model.run("complete", { prompt: template.replace("{}", subject), tokens: 16, edits: [write] });
  if (made !== 1 && made !== 50) continue;
  // Buffers are freed in the background, so one collection may not have finished with them.
  for (let round = 0; round < 3; round++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  held.push({ heap: model.heapBytes(), script: heapUsed + arrayBuffers });
}
console.log(JSON.stringify(held));
