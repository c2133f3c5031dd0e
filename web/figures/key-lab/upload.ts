import { labelTable, readLabels } from "../../formats/labels.ts";
import { openKeys, type Opened } from "../../formats/opening.ts";
import { blobSource, type Source } from "../../formats/source.ts";
import type { Preview } from "../../formats/table/preview.ts";
import { holdsKeys, type Tensor } from "../../formats/tensor.ts";

/** The reader's file and their choices within it. Each change makes a new one. */
export interface Upload {
  file: File;
  labels?: File;
  /** A name, or a pattern that fits several. */
  tensor?: string;
  /** Which of those is charted. */
  member?: string;
  slice?: number[];
  transpose?: boolean;
  packedBits?: boolean;
  columns?: string;
  labelColumn?: string | false;
  /** Which column of `labels`, from 0. */
  labelsColumn?: number;
  queries?: File;
  /** Without them, query i seeks key i. */
  answers?: File;
  queryLabels?: File;
  queryColumns?: string;
  /** What this one took the place of, so that the reader can go back. */
  replaced?: Upload | undefined;
  /** Where a sample comes from. */
  about?: string;
}

export const replacing = (current: Upload | undefined, next: Upload): Upload => ({
  ...next,
  replaced: current && { ...current, replaced: undefined },
});

export type Listing = Pick<Tensor, "name" | "shape" | "type">[];

/** What opening a file has shown. A file that still needs a choice has this, but no result. */
export interface Glimpse {
  /** Its tensors that could hold keys. */
  listing: Listing;
  preview?: Preview;
  /** The first row of the labels, if they have several columns. */
  labelColumns?: string[] | undefined;
  /** The share that has been read. */
  read: number;
}

const glimpses = new WeakMap<Upload, Glimpse>();
const latest = new WeakMap<File, Glimpse>();

/** Until an upload is opened, it shows what its file last showed, so that no control jumps. */
export function glimpseOf(upload: Upload): Glimpse {
  const glimpse = glimpses.get(upload) ?? { listing: [], ...latest.get(upload.file), read: 0 };
  glimpses.set(upload, glimpse);
  return glimpse;
}

export function sourceOf(file: File, signal: AbortSignal): Source {
  const read: Source["read"] = async (start, end) => {
    const bytes = await blobSource(file)
      .read(start, end)
      .catch(() => {
        throw new Error("It cannot be read: it is a folder, or has changed. Choose it again.");
      });
    signal.throwIfAborted();
    return bytes;
  };
  return { size: file.size, read };
}

/** Opens an upload for one job. Every read of it stops once `signal` aborts. */
export async function openUpload(
  upload: Upload,
  seed: number,
  signal: AbortSignal,
  progress: (share: number) => void,
): Promise<Opened> {
  const { file, tensor, transpose, packedBits, columns, labelColumn, labelsColumn } = upload;
  const glimpse = glimpseOf(upload);
  latest.set(file, glimpse);
  const column = labelsColumn === undefined ? undefined : `@${labelsColumn + 1}`;
  const labels = upload.labels && (await readLabels(sourceOf(upload.labels, signal), column));
  glimpse.labelColumns = labels && labelTable(labels.lines)?.[0];
  return await openKeys(sourceOf(file, signal), {
    name: file.name,
    tensor,
    transpose,
    packedBits,
    columns,
    labelColumn,
    labels,
    seed,
    onProgress: (share) => progress((glimpse.read = share)),
    onPreview: (preview) => (glimpse.preview = preview),
    onOpen({ tensors }) {
      // Without their readers, which belong to this job and may hold inflated data.
      glimpse.listing = tensors
        .filter(holdsKeys)
        .map(({ name, shape, type }) => ({ name, shape, type }));
    },
  });
}
