/** The two ways to come by a packed model's files: copying them, and packing a checkpoint. */
import { bytesEach } from "../../../formats/dense.ts";
import type { Entry } from "../../../formats/safetensors.ts";
import { showShape } from "../../../formats/tensor.ts";
import { quote } from "../../../formats/wording.ts";
import type { Bytes, Packer, Precision, TensorPlan } from "../receiver.ts";
import { readWeightsFile, TOKENIZER, WEIGHTS, type WeightsFile } from "./checkpoint.ts";
import type { RowRange } from "./layout.ts";
import { fileOf, partsOf, type Manifest } from "./manifest.ts";
import {
  allocate,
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

const PRECISIONS = ["float32", "float16", "bfloat16"];

export interface Supply {
  /** Refuses a source that lacks what the model needs, before room is made for it. */
  check?(plan: TensorPlan[]): void;
  tokenizer(): Promise<Bytes>;
  /** Fills `into` with part `index`. `onBytes` counts packed bytes. */
  shard(index: number, pieces: RowRange[], into: Bytes, onBytes: OnBytes): Promise<void>;
  /** The error for a part that came with the wrong hash. */
  damage(index: number): Error;
  close?(): Promise<void>;
}

export type OpenSupply = (packer: Packer, signal?: AbortSignal) => Supply;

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

interface Stored extends Entry {
  file: WeightsFile;
  /** The size of a row in the checkpoint. */
  rowBytes: number;
}

function findTensor(
  place: Place,
  files: WeightsFile[],
  { name, rows, columns }: TensorPlan,
): Stored {
  for (const file of files) {
    const entry = file.entries.find((entry) => entry.name === name);
    if (!entry) continue;
    const subject = `Tensor ${quote(name, 120)} from ${place.label}`;
    const shape = rows === 1 && entry.shape.length === 1 ? [columns] : [rows, columns];
    if (entry.shape.join() !== shape.join()) {
      throw new Error(
        `${subject} has shape ${showShape(entry.shape)}, but config.json calls for ${showShape(shape)}.`,
      );
    }
    if (!PRECISIONS.includes(entry.type)) {
      throw new Error(
        `${subject} holds ${entry.type}. It must be one of ${PRECISIONS.join(", ")}.`,
      );
    }
    return { ...entry, file, rowBytes: columns * (bytesEach(entry.type) ?? 0) };
  }
  throw new Error(`The checkpoint from ${place.label} has no tensor ${quote(name, 120)}.`);
}

/**
 * Without `known`, the checkpoint is one whose packed hashes are pinned. Its header is then read
 * only if a shard is wanted, and the hashes stand in for the server's stamps.
 */
export function packing(place: Place, known?: WeightsFile[]): OpenSupply {
  return (packer, signal) => {
    let files = known;
    let raw = allocate(0);
    const readers = new Map<WeightsFile, RangedSource>();

    function readerOf(file: WeightsFile): RangedSource {
      const reader =
        readers.get(file) ??
        rangedSource(place, file.name, signal, ({ size, stamp }) => {
          const changed =
            (known && stamp !== file.stamp) || (Number.isFinite(size) && size !== file.size);
          if (changed)
            throw new Error(`${file.name} from ${place.label} changed while it was being read.`);
        });
      readers.set(file, reader);
      return reader;
    }

    return {
      check(plan) {
        if (known) for (const tensor of plan) findTensor(place, known, tensor);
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
        const all = (files ??= [await readWeightsFile(place, WEIGHTS, signal)]);
        const spans = pieces.map(({ tensor, firstRow, rows }) => {
          const { file, type, begin, rowBytes } = findTensor(place, all, tensor);
          const start = begin + firstRow * rowBytes;
          return {
            file,
            precision: type as Precision,
            start,
            end: start + rows * rowBytes,
            until: 0,
          };
        });
        // A request ends with its shard, since browsers buffer whatever has been asked for.
        for (let at = spans.length - 1; at >= 0; at -= 1) {
          const [span, next] = [spans[at], spans.at(at + 1)];
          span.until = next?.file === span.file && next.start === span.end ? next.until : span.end;
        }
        for (const [at, { tensor, offset }] of pieces.entries()) {
          const { file, precision, start, end, until } = spans[at];
          if (raw.length < end - start) raw = allocate(end - start);
          const rows = await readerOf(file).read(start, end, raw, until);
          const packed = await packer.pack(tensor, precision, rows);
          into.set(packed, offset);
          onBytes(packed.length);
        }
      },
      damage: (index) =>
        damaged(
          place,
          index === 0 ? TOKENIZER : WEIGHTS,
          "it is not as it was at the pinned revision",
        ),
      async close() {
        for (const reader of readers.values()) await reader.close();
      },
    };
  };
}
