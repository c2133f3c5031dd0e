/** Teaches 1,000 invented towns their countries, and prints how far the process's memory rose. */
import { openModel } from "../../../web/api/model.ts";
import { subjectsIn, TESTED } from "../../../web/figures/fact-edit/plan.ts";

const PARTS = [
  "Bar Cor Dun Fel Gor Hal Kes Lum Mor Tev",
  "a e i o u an el is or um",
  "dor wick ton ria stad mere polis grad ford via",
].map((text) => text.split(" "));
const answers = [...subjectsIn(TESTED), "New Zealand", "South Africa", "Costa Rica"];
const facts = Array.from({ length: 1000 }, (_, i) => ({
  template: i % 2 === 0 ? "{} is a town in" : "The village of {} is in the country of",
  subject: [...String(1000 + i).slice(1)].map((digit, part) => PARTS[part][Number(digit)]).join(""),
  answer: answers[((i * i + 7 * i) % 101) % answers.length],
}));

const model = await openModel({ threads: 1 });
await model.next("The");
const [before, start] = [process.memoryUsage.rss(), performance.now()];
const edit = await model.teach(facts);
const added = 1024 * process.resourceUsage().maxRSS - before;
const learned = edit.facts.filter((fact) => fact.learned).length;
console.log(JSON.stringify({ added, seconds: (performance.now() - start) / 1000, learned }));
model.close();
