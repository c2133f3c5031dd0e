/** The two ways to come by a packed model's files: copying them, and packing a checkpoint. */
import { platform } from "#model-platform";
import type { Source } from "../../../formats/source.ts";
import type { Bytes, Receiver } from "../receiver.ts";
import {
  readWeightsFile,
  TOKENIZER,
  WEIGHTS,
  type Checkpoint,
  type WeightsFile,
} from "./checkpoint.ts";
import { download } from "./download.ts";
import type { RowRange } from "./layout.ts";
import { fileOf, partsOf, type Manifest } from "./manifest.ts";
import {
  allocate,
  changed,
  damaged,
  encode,
  isRecord,
  parseJson,
  readAll,
  readInto,
  type OnBytes,
  type Place,
} from "./place.ts";
import { rangedSource, type RangedSource } from "./ranges.ts";
import { downloadKey, type ShardCache } from "./shard-cache.ts";
import { StoredTensors } from "./stored-tensors.ts";

export interface Supply {
  /** A checkpoint's. */
  tensors?: StoredTensors | undefined;
  /** Comes before a checkpoint is packed for the first time. `onBytes` counts its own bytes. */
  download?(cache: ShardCache, onBytes: OnBytes): Promise<void>;
  tokenizer(): Promise<Bytes>;
  /** Fills `into` with part `index`. `onBytes` counts packed bytes. */
  shard(index: number, pieces: RowRange[], into: Bytes, onBytes: OnBytes): Promise<void>;
  /** The error for a part that came with the wrong hash. */
  damage(index: number): Error;
  close?(): Promise<void>;
}

export type OpenSupply = (packer: Pick<Receiver, "pack">, signal?: AbortSignal) => Supply;

export function copying(place: Place, manifest: Manifest): OpenSupply {
  const files = partsOf(manifest).map(fileOf);
  return (_packer, signal) => ({
    async tokenizer() {
      const bytes = allocate(manifest.tokenizer.bytes);
      await readInto(place, files[0], bytes, { signal });
      return bytes;
    },
    shard: (index, _pieces, into, onBytes) =>
      readInto(place, files[index], into, { signal, onBytes }),
    damage: (index) => damaged(place, files[index], "its hash is not the one in the manifest"),
  });
}

/** For a model that was whole in the cache. Once a part is lost, it has to be found anew. */
export const noDownload: OpenSupply = () => {
  const lost = (): Error =>
    new Error("Part of the stored model is damaged or gone, and must be downloaded again.");
  return {
    tokenizer: () => Promise.reject(lost()),
    shard: () => Promise.reject(lost()),
    damage: lost,
  };
};

const [SPACE, QUOTE, BACKSLASH] = encode(' "\\');

/** Compacts JSON in place, so that line ends and indents make no difference to its hash. */
function withoutSpacing(json: Bytes): Bytes {
  let [length, inString] = [0, false];
  // A byte order mark goes too.
  for (let at = json[0] === 0xef ? 3 : 0; at < json.length; at += 1) {
    if (json[at] === QUOTE) inString = !inString;
    if (json[at] === BACKSLASH) json[length++] = json[at++];
    if (inString || json[at] > SPACE) json[length++] = json[at];
  }
  return json.subarray(0, length);
}

/**
 * Without `known`, the checkpoint is one whose packed hashes are pinned. Its header is then read
 * only if a shard is wanted, and the hashes stand in for the server's stamps.
 */
export function packing(place: Place, known?: Checkpoint): OpenSupply {
  return (packer, signal) => {
    const readers = new Map<WeightsFile, RangedSource>();
    const downloaded = new Map<WeightsFile, Source>();

    function readerOf(file: WeightsFile): RangedSource {
      const reader =
        readers.get(file) ??
        rangedSource(place, file.name, {
          signal,
          until: (start) => Math.min(file.size, start + platform.longestRequest),
          opened({ size, stamp }) {
            if ((known && stamp !== file.stamp) || (Number.isFinite(size) && size !== file.size))
              throw changed(place, file.name);
          },
        });
      readers.set(file, reader);
      return reader;
    }

    const tensorsIn = (files: WeightsFile[]): StoredTensors =>
      new StoredTensors(place.label, files, (file) => downloaded.get(file) ?? readerOf(file));
    let tensors = known && tensorsIn(known.files);

    return {
      tensors,
      async download(cache, onBytes) {
        for (const [at, file] of known?.files.entries() ?? []) {
          const from = { place, file, source: readerOf(file) };
          const key = `${downloadKey(known?.fingerprint)}-${at}`;
          downloaded.set(file, await download(from, { cache, key }, onBytes));
        }
      },
      async tokenizer() {
        const bytes = await readAll(place, TOKENIZER, signal);
        // Parsing would stall the page, and the pinned hash is a stronger check.
        if (known && !isRecord(parseJson(place, TOKENIZER, bytes).model)) {
          throw damaged(place, TOKENIZER, "it has no model");
        }
        return withoutSpacing(bytes);
      },
      async shard(_index, pieces, into, onBytes) {
        tensors ??= tensorsIn([await readWeightsFile(place, WEIGHTS, signal)]);
        for (const piece of pieces) {
          const packed = await packer.pack(piece.tensor, ...(await tensors.rows(piece)));
          into.set(packed, piece.offset);
          onBytes(packed.length);
        }
      },
      damage: (index) =>
        damaged(
          place,
          index === 0 ? TOKENIZER : WEIGHTS,
          `it is not as it was ${known ? "when it was first packed" : "at the pinned revision"}`,
        ),
      async close() {
        for (const reader of readers.values()) await reader.close();
      },
    };
  };
}
