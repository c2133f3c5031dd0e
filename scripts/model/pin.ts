/**
 * Writes pins.json, the default model's manifest: `tsx scripts/model/pin.ts [FOLDER]`. Packing is
 * deterministic, so each shard packed from the hub must match it. Run this after changing the
 * revision or the packing. A change of packing also needs a new VERSION in manifest.ts.
 *
 * While its weights stay the same, so does its choice of fine matrices: readers' caches and sites
 * hold those bytes.
 */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { withPacker } from "../../web/engine/model/language-model.ts";
import { DEFAULT_ABOUT } from "../../web/engine/model/sources/default-model.ts";
import { diskPlace } from "../../web/engine/model/sources/disk.ts";
import { hubPlace } from "../../web/engine/model/sources/hub.ts";
import { checkpointRoute } from "../../web/engine/model/sources/routes.ts";
import { transfer } from "../../web/engine/model/sources/transfer.ts";
import { ROOT, run, say, whenRunDirectly } from "../shell.ts";

const PINS = "web/engine/model/sources/pins.json";

await whenRunDirectly(import.meta.url, async () => {
  const folder = process.argv.at(2);
  const place = folder ? diskPlace(resolve(folder)) : hubPlace(DEFAULT_ABOUT);
  const job = await checkpointRoute(place, DEFAULT_ABOUT, "none");
  const { manifest, weights } = await withPacker(async (packer) => ({
    ...(await transfer(job, packer, {})),
    weights: (await packer.calibrate()).weights,
  }));
  const tokenizer = await place.open("tokenizer.json");
  await tokenizer.close();
  const pins = { checkpointBytes: job.total + tokenizer.size, weights, manifest };
  writeFileSync(join(ROOT, PINS), JSON.stringify(pins));
  run(join(ROOT, "node_modules", ".bin", "prettier"), ["--write", PINS], { quiet: true });
  say(`Pinned ${manifest.shards.length} shards in ${PINS}`);
});
