/** What the readers take. Each is checked before the memory that it guards is spent. */

/** Keys are held up to this many numbers. A larger file is sampled. */
export const MOST_NUMBERS = 2 ** 26;
export const MOST_DIM = 4096;
/** Far above `MOST_DIM`, because a table's columns may be its keys. */
export const MOST_CELLS = 2 ** 18;
/** In characters, over all the lines that the row spans. */
export const LONGEST_ROW = 2 ** 24;
/** In one table of slices or tensors: enough for 128 layers of 128 heads. */
export const MOST_MATRICES = 2 ** 14;

export function rowTooLong(row: number): Error {
  return new Error(
    `Row ${row} is too long: a row may hold 262,144 numbers in 16 million characters, and a key ` +
      "4,096. Put each key on a row of its own.",
  );
}
