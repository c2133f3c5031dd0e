/** Files that people will try but that cannot be read, and what to do about each. */

const SAVE_AS_NPY = 'save the keys with numpy.save("keys.npy", keys).';

export const PICKLE =
  "This is a pickle or a PyTorch checkpoint, which can run code and so is never opened. Convert " +
  'it in Python: numpy.save("keys.npy", torch.load("keys.pt", weights_only=True).detach().float()' +
  ".cpu().numpy()), or use safetensors.torch.save_file for a dictionary of tensors.";

export const NOT_KEYS =
  "This file is not .npy, .npz, .safetensors, .fvecs, .fbin or Parquet, nor text in UTF-8 or in " +
  `UTF-16 with a byte-order mark. If it is a binary word2vec model, export it as text; otherwise ${SAVE_AS_NPY}`;

export const PACKED_BINARY =
  "Only text is read through gzip, and this is not text. Unpack it first.";

export const WORKBOOK = "This is a spreadsheet workbook. Save the sheet as CSV.";

const SIGNATURES: [string, string][] = [
  ...["\x02", "\x03", "\x04", "\x05"].map((version): [string, string] => [
    `\x80${version}`,
    PICKLE,
  ]),
  ...["BZh9", "\xfd7zXZ", "\x28\xb5\x2f\xfd"].map((mark): [string, string] => [
    mark,
    "This file is compressed, but not with gzip. Unpack it first.",
  ]),
  ["\xd0\xcf\x11\xe0", WORKBOOK],
  ["ARROW1\0", "This is an Arrow or Feather file. Save it as Parquet."],
  [
    "GGUF\x03\0",
    "This is a GGUF model, whose weights are quantised in blocks. Use the .safetensors " +
      "checkpoint that it was made from.",
  ],
  ["\x89HDF", `This is an HDF5 file. Load it in Python and ${SAVE_AS_NPY}`],
  [
    "version https://git-lfs",
    "This is a Git LFS pointer, not the file. Fetch it with git lfs pull.",
  ],
];

/** Advice for a file that starts with `start`, if it is of a kind that is known and not read. */
export function adviceFor(start: string, name: string): string | undefined {
  const known = SIGNATURES.find(([mark]) => start.startsWith(mark))?.[1];
  // The oldest pickles are plain text, with no signature.
  return known ?? (/\.(pt|pth|ckpt|pkl|pickle|joblib)$/i.test(name) ? PICKLE : undefined);
}
