import type { Table } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { countryName, CREDIT } from "../../kit/world/world.ts";
import type { Survey } from "./survey.ts";

export function surveyTable({
  world,
  said,
  sure,
  source,
  asked,
  bands,
  known,
  models,
}: Survey): Table {
  const named = (country: number): string | null =>
    country < 0 ? null : countryName(world, country);
  return tableOf(
    "town,country,population,answer,probability,right,source",
    {
      town: said.map((answer, i) => {
        const { name, country, population } = world.towns[i];
        return [name, named(country), population, named(answer), sure[i], answer === country];
      }),
      typed: asked?.answer && [
        {
          town: asked.name,
          answer: named(asked.answer.country),
          probability: asked.answer.probability,
        },
      ],
      band: bands.map((band, i) => ({ leastPopulation: world.bands[i].least, ...band })),
      estimate: known && [{ known }],
      model: models.map(({ id, known }) => ({ model: id, known, source: "recorded" })),
    },
    { source, credit: CREDIT },
  );
}
