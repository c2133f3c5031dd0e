import type { Table } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";
import type { Answer } from "../../kit/model/answer.ts";
import { inWords } from "../../kit/world/changes.ts";
import { CREDIT } from "../../kit/world/world.ts";
import { changesOf } from "./map.ts";
import type { Settings } from "./settings.ts";
import { siteToken, type Shown } from "./words.ts";

const COLUMNS =
  "subject,cosine,weight,token_before,token_after,new_answer_before,new_answer_after,source";

export function editTable(run: Answer<Shown>, { view }: Settings): Table {
  if (run.source === "none") return tableOf(COLUMNS, {});
  const { source, edit, outcome, card, leak, world, towns } = run;
  return tableOf(
    COLUMNS,
    {
      leak:
        view === "leak" &&
        leak?.map(({ subject, cosine, weight, before, after, newAnswer }) => [
          subject,
          cosine,
          weight,
          before.text,
          after.text,
          ...newAnswer,
        ]),
      question: view === "card" && card.map(({ fact, ...row }) => row),
      town: world && changesOf(world, towns).map((change) => inWords(world, change)),
      step: view === "search" && edit?.search.map((probability, step) => ({ step, probability })),
    },
    {
      source,
      credit: world && CREDIT,
      edit: {
        layer: edit?.layer,
        token: outcome?.tokens[siteToken(run)].text,
        facts: outcome?.facts,
        probability: outcome?.probability,
      },
    },
  );
}
