import older from "../../../figures/world-map/recordings-gpt2.json" with { type: "json" };
import larger from "../../../figures/world-map/recordings-smollm2-360m.json" with { type: "json" };
import recordings from "../../../figures/world-map/recordings.json" with { type: "json" };
import { countedIn } from "../../../figures/world-map/settings.ts";
import { percent, significant, whole } from "../../../kit/text/format.ts";
import { loadWorld } from "../../../kit/world/world.ts";
import { claim } from "../../phrases.ts";

export default async function numbers(): Promise<Record<string, string>> {
  const world = await loadWorld();
  const { said, bands, known } = recordings.runs;
  claim(
    bands.slice(-2).every(({ real, invented }) => real.low < invented.high),
    "small towns are within the noise",
  );
  claim(Math.abs(known.bits.value / 8000 - 1) < 0.25, "the towns come to about a kilobyte");
  claim(
    older.runs.known.towns.high < known.towns.low && known.towns.high < larger.runs.known.towns.low,
    "the three models differ",
  );
  return {
    towns: whole(said.length),
    right: whole(said.filter((country, i) => country === world.towns[i].country).length),
    spelling: percent(bands.reduce((sum, { invented }) => sum + invented.value, 0) / bands.length),
    largest: percent(bands[0].real.value),
    counted: whole(countedIn(world)),
    known: significant(known.towns.value),
    margin: significant(known.towns.high - known.towns.value, 1),
    bits: significant(known.bits.value),
    larger: significant(larger.runs.known.towns.value),
    older: significant(older.runs.known.towns.value),
  };
}
