/** Hands a model to the engine a part at a time, each from the cache or else from its source. */
import { platform } from "#model-platform";
import type { Bytes, Loaded, LoadWatch, Receiver } from "../receiver.ts";
import { DEFAULT_MODEL, DEFAULT_WEIGHTS } from "./default-model.ts";
import { makeManifest } from "./hashed-manifest.ts";
import { fineOf, layOut, type Shard } from "./layout.ts";
import {
  fileOf,
  partsOf,
  sumOf,
  type Manifest,
  type Measured,
  type ModelInfo,
  type Part,
} from "./manifest.ts";
import { allocate, type CacheFolder } from "./place.ts";
import { ShardCache, type Provenance } from "./shard-cache.ts";
import type { OpenSupply, Supply } from "./supply.ts";

/** A checkpoint whose hashes will be known only once it is packed. */
export interface Unpacked extends ModelInfo {
  config: unknown;
  fingerprint: string;
}

export interface Transfer {
  model: Manifest | Unpacked;
  supply: OpenSupply;
  /** Of a checkpoint. */
  provenance?: Provenance;
  /** The size of the source, in which progress is counted. */
  total: number;
  store?: CacheFolder | undefined;
}

/** The shares of the progress at which a new checkpoint has been downloaded, and measured. */
const [DOWNLOADED, MEASURED] = [0.8, 0.9];

type Report = (share: number) => void;

/** Takes each shard through one buffer. `get` fills it, and tells `report` how many bytes have come. */
async function pour(
  layout: Shard[],
  receiver: Pick<Receiver, "put"> | undefined,
  get: (
    index: number,
    shard: Shard,
    into: Bytes,
    onBytes: (count: number) => void,
  ) => Promise<unknown>,
  report: Report,
): Promise<void> {
  const sizes = layout.map(({ bytes }) => bytes);
  const [buffer, total] = [allocate(Math.max(...sizes)), sumOf(sizes)];
  let done = 0;
  for (const [at, shard] of layout.entries()) {
    let arrived = done;
    await get(at + 1, shard, buffer.subarray(0, shard.bytes), (count) =>
      report((arrived += count) / total),
    );
    for (const { tensor, firstRow, rows, offset } of shard.pieces)
      await receiver?.put(
        tensor,
        firstRow,
        buffer.subarray(offset, offset + rows * tensor.rowBytes),
      );
    report((done += shard.bytes) / total);
  }
}

/** Loads a new checkpoint with one byte for each weight, to find how it should be packed. */
async function measure(
  config: unknown,
  supply: Supply,
  receiver: Receiver,
  report: Report,
): Promise<Measured & { config: unknown }> {
  const [embedding] = await receiver.plan(config);
  // Whatever the configuration says, Transformers uses a head that differs from the embedding.
  if (await supply.tensors?.hasOwnHead(embedding))
    config = { ...(config as object), tie_word_embeddings: false };
  await pour(
    layOut(await receiver.begin(config)),
    receiver,
    (index, { pieces }, into, onBytes) => supply.shard(index, pieces, into, onBytes),
    report,
  );
  const { handover, fineTensors, fineColumns, weights } = await receiver.calibrate();
  const fine = { tensors: fineTensors, columns: [...fineColumns] };
  return { config, handover, fine: weights === DEFAULT_WEIGHTS ? DEFAULT_MODEL.fine : fine };
}

/** With `cacheOnly`, the receiver is left without the model, and a cache that fails is an error. */
export async function transfer(
  job: Transfer,
  receiver: Receiver,
  { signal, onProgress }: LoadWatch,
  cacheOnly = false,
): Promise<Loaded & { manifest: Manifest }> {
  signal?.throwIfAborted();
  const { model, total } = job;
  const packed = "shards" in model ? model : undefined;
  const cache = new ShardCache(job.store, cacheOnly);
  const parts: Part[] = packed ? partsOf(packed) : [];
  const supply = job.supply(receiver, signal);

  let reported = -Infinity;
  const between =
    (from: number, to: number): Report =>
    (share) => {
      signal?.throwIfAborted();
      const loaded = Math.round(total * (from + (to - from) * share));
      // A step of a five-hundredth spares the listener thousands of calls.
      if (loaded === reported || (loaded < total && loaded - reported < total / 500)) return;
      reported = loaded;
      onProgress?.({ loaded, total });
    };

  /** Nothing of a packed model reaches the cache or the engine before its hash has been checked. */
  async function obtain(
    index: number,
    room: () => Bytes,
    get: () => Promise<Bytes>,
  ): Promise<Bytes> {
    const kept = packed && job.store && room();
    if (kept && (await cache.take(parts[index], index, kept))) return kept;
    const bytes = await get();
    const part = { bytes: bytes.length, sha256: await platform.sha256(bytes) };
    if (packed && part.sha256 !== parts[index].sha256) throw supply.damage(index);
    parts[index] = part;
    await cache.keep(fileOf(part, index), bytes);
    return bytes;
  }

  let about: (Manifest | Unpacked) & Measured = model;
  try {
    let fine = packed && (await fineOf(packed, receiver));
    // What cannot be run is refused before anything large is downloaded.
    const plan = await receiver.plan(model.config);
    supply.tensors?.check(plan);
    between(0, 0)(0);
    if (!cacheOnly || !packed) await receiver.begin(model.config, fine);
    // First, so that what parsing it leaves behind is collected before the weights fill the heap.
    await receiver.setTokenizer(
      await obtain(
        0,
        () => allocate(parts[0].bytes),
        () => supply.tokenizer(),
      ),
    );
    if (!packed) {
      let arrived = 0;
      await supply.download?.(cache, (count) => between(0, DOWNLOADED)((arrived += count) / total));
      const start = (DOWNLOADED * arrived) / total;
      const measured = await measure(model.config, supply, receiver, between(start, MEASURED));
      [about, fine] = [{ ...model, ...measured }, measured.fine];
      if (!cacheOnly) await receiver.begin(about.config, fine);
    }
    await pour(
      layOut(await receiver.plan(about.config, fine)),
      cacheOnly ? undefined : receiver,
      (index, { pieces }, into, onBytes) =>
        obtain(
          index,
          () => into,
          () => supply.shard(index, pieces, into, onBytes).then(() => into),
        ),
      between(packed ? 0 : MEASURED, 1),
    );
  } finally {
    await supply.close?.();
  }
  const manifest = await makeManifest(about, about.config, parts);
  await cache.finish(manifest, job.provenance);
  return { name: model.name, unkept: cache.unkept, handover: about.handover, manifest };
}
