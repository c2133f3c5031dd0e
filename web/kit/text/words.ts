/** People's words in drawings, which can neither measure text nor trust it. */
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{ExtPict}\uff00-\uff60ーMWm@]/u;
const UNDRAWABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

function advance(character: string): number {
  if (/[\p{M}\p{Cf}]/u.test(character)) return 0;
  if (WIDE.test(character)) return 1;
  if (/[ .,()fijlrt]/.test(character)) return 0.36;
  return /[a-z\d]/.test(character) ? 0.58 : 0.72;
}

/** A generous guess at a text's width, in any script. */
export function wordWidth(text: string, size = 12): number {
  return size * [...text].reduce((sum, character) => sum + advance(character), 0);
}

/** A word cut to `width` pixels, and kept from breaking an export or reordering its neighbours. */
export function fitted(word: string, width: number, size = 12): string {
  let text = word.slice(0, 200).replace(UNDRAWABLE, " ");
  if (wordWidth(text, size) > width) {
    let room = width / size - 1;
    text = `${[...text].filter((character, i) => (room -= advance(character)) >= 0 || i === 0).join("")}…`;
  }
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** The same, but it is the start that is cut. */
export function ending(text: string, width: number, size = 12): string {
  const letters = [...text.slice(-200)];
  if (wordWidth(letters.join(""), size) <= width) return fitted(letters.join(""), width, size);
  while (letters.length > 1 && wordWidth(`…${letters.join("")}`, size) > width) letters.shift();
  return fitted(`…${letters.join("")}`, width, size);
}

/** A word short enough for a reading or a sentence. */
export function brief(word: string): string {
  return fitted(word, 220);
}

/** The words of whatever was thrown. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
