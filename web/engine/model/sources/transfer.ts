/** Hands a model to the engine a part at a time, each from the cache or else from its source. */
import { platform } from "#model-platform";
import type { Bytes, Loaded, LoadWatch, Packer, Receiver } from "../receiver.ts";
import { ShardCache, packedSoFar } from "./shard-cache.ts";
import { layOut, type Shard } from "./layout.ts";
import { makeManifest } from "./hashed-manifest.ts";
import { partsOf, sumOf, type ModelInfo, type Manifest, type Part } from "./manifest.ts";
import { allocate, type CacheFolder } from "./place.ts";
import type { OpenSupply } from "./supply.ts";

/** A checkpoint whose hashes will be known only once it is packed. */
export interface Unpacked extends ModelInfo {
  config: unknown;
  fingerprint: string;
}

export interface Transfer {
  model: Manifest | Unpacked;
  supply: OpenSupply;
  /** The size of the source, in which progress is counted. */
  total: number;
  store?: CacheFolder | undefined;
}

export async function knownParts({ model, store }: Transfer): Promise<Part[]> {
  return "shards" in model ? partsOf(model) : await packedSoFar(store, model.fingerprint);
}

/** A receiver that holds no model, for filling the cache. */
export function packOnly(packer: Packer): Receiver {
  return {
    plan: (config) => packer.plan(config),
    pack: (tensor, precision, bytes) => packer.pack(tensor, precision, bytes),
    begin: (config) => packer.plan(config),
    put: () => Promise.resolve(),
    setTokenizer: () => Promise.resolve(),
  };
}

function checkLayout({ name, shards }: Manifest, layout: Shard[]): void {
  const sizes = (list: { bytes: number }[]): string => list.map(({ bytes }) => bytes).join();
  if (sizes(shards) === sizes(layout)) return;
  throw new Error(
    `The shards of ${name} are not of the sizes that its configuration calls for. Pack it again.`,
  );
}

/** With `mustKeep`, a cache that cannot be written is an error. */
export async function transfer(
  job: Transfer,
  receiver: Receiver,
  { signal, onProgress }: LoadWatch,
  mustKeep = false,
): Promise<Loaded & { manifest: Manifest }> {
  signal?.throwIfAborted();
  const { model, total } = job;
  const cache = new ShardCache(job.store, mustKeep);
  const parts = [...(await knownParts(job))];
  const supply = job.supply(receiver, signal);

  /** Nothing reaches the cache or the engine before its hash has been checked. */
  async function obtain(
    index: number,
    room: (part: Part) => Bytes,
    get: () => Promise<Bytes>,
  ): Promise<Bytes> {
    signal?.throwIfAborted();
    const known = parts.at(index);
    const kept = known && job.store && room(known);
    if (kept && (await cache.take(known, index, kept))) return kept;
    const bytes = await get();
    const part = { bytes: bytes.length, sha256: await platform.sha256(bytes) };
    if ("shards" in model && part.sha256 !== known?.sha256) throw supply.damage(index);
    parts[index] = part;
    await cache.keep(part, index, bytes);
    if ("fingerprint" in model) await cache.noteProgress(model.fingerprint, parts);
    return bytes;
  }

  try {
    const plan = await receiver.plan(model.config);
    supply.check?.(plan);
    const layout = layOut(plan);
    if ("shards" in model) checkLayout(model, layout);
    const sizes = layout.map(({ bytes }) => bytes);
    const packedBytes = sumOf(sizes);
    let [done, reported] = [0, -Infinity];
    const report = (reached: number): void => {
      const loaded = Math.round((total * reached) / packedBytes);
      // A step of a five-hundredth spares the listener thousands of calls.
      if (loaded === reported || (loaded < total && loaded - reported < total / 500)) return;
      reported = loaded;
      onProgress?.({ loaded, total });
    };

    report(0);
    await receiver.begin(model.config);
    const buffer = allocate(Math.max(...sizes));
    // First, so that what parsing it leaves behind is collected before the weights fill the heap.
    await receiver.setTokenizer(
      await obtain(
        0,
        ({ bytes }) => allocate(bytes),
        () => supply.tokenizer(),
      ),
    );

    for (const [at, { bytes, pieces }] of layout.entries()) {
      const shard = buffer.subarray(0, bytes);
      let arrived = done;
      await obtain(
        at + 1,
        () => shard,
        async () => {
          await supply.shard(at + 1, pieces, shard, (count) => report((arrived += count)));
          return shard;
        },
      );
      for (const { tensor, firstRow, rows, offset } of pieces) {
        await receiver.put(
          tensor,
          firstRow,
          shard.subarray(offset, offset + rows * tensor.rowBytes),
        );
      }
      report((done += bytes));
    }
  } finally {
    await supply.close?.();
  }
  const manifest = await makeManifest(model, model.config, parts);
  await cache.finish(manifest);
  return { name: model.name, unkept: cache.unkept, manifest };
}
