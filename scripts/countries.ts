/** Writes the countries preset: a few facts from countries-list (MIT, © Annexare Studio). */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { continents, countries, languages, type TCountryCode } from "countries-list";
import { ROOT, whenRunDirectly } from "./shell.ts";

/** The package lists one currency and one language for each, so every pair has one object. */
const CHOSEN = "AT DE PT FR MC BJ ML SN TG GW DM GD LC EC PW AU KI TV".split(" ") as TCountryCode[];

export function countryFacts(): string[][] {
  return CHOSEN.flatMap((code) => {
    const { name, continent, currency, languages: spoken } = countries[code];
    if (currency.length !== 1 || spoken.length !== 1) {
      throw new Error(`${name} does not have exactly one currency and one language.`);
    }
    return [
      [name, "is in", continents[continent]],
      [name, "pays in", currency[0]],
      [name, "speaks", languages[spoken[0]].name],
    ];
  });
}

await whenRunDirectly(import.meta.url, () => {
  const rows = countryFacts().map((fact) => `  [${fact.map((w) => JSON.stringify(w)).join(", ")}]`);
  writeFileSync(join(ROOT, "web/kit/facts/countries.json"), `[\n${rows.join(",\n")}\n]\n`);
});
