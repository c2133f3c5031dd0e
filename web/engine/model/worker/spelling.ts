/** How tokenizer.json spells bytes. */

const BYTES = Array.from({ length: 256 }, (_, byte) => byte);

/** Byte-level tokenizers spell a visible byte as itself, and these, in order, from U+0100. */
const HIDDEN = BYTES.filter((byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173);

/** The letter for each byte. */
const BYTE_LETTERS: readonly string[] = BYTES.map((byte) =>
  String.fromCharCode(HIDDEN.includes(byte) ? 256 + HIDDEN.indexOf(byte) : byte),
);

/** Other tokenizers spell a lone byte as <0xE2>, and whole characters as they are. */
export const LONE_BYTE = /^<(0x[\dA-F]{2})>$/;

export function bytesOf(spelling: string): number[] {
  const lone = LONE_BYTE.exec(spelling);
  if (lone) return [Number(lone[1])];
  const bytes = Array.from(spelling, (letter) => BYTE_LETTERS.indexOf(letter));
  return bytes.includes(-1) ? [...new TextEncoder().encode(spelling)] : bytes;
}
