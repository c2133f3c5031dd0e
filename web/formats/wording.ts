/** Spells out the characters that move a cursor, end a line or reverse the text after them. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    const escaped = JSON.stringify(character).slice(1, -1);
    if (escaped !== character) return escaped;
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** At most `length` characters of someone's text, on one line. */
export function shorten(text: string, length = 40): string {
  const characters = Array.from(text.slice(0, 2 * length + 1));
  return visible(
    characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text,
  );
}

export function quote(text: string, length?: number): string {
  return `"${shorten(text, length)}"`;
}

export const whole = (count: number): string => count.toLocaleString("en");

/** "1 row", "2,048 rows", "3 memories". The noun agrees with the number as it is written. */
export function counted(count: number, noun: string, write = whole): string {
  const number = write(count);
  return `${number} ${number === "1" ? noun : `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`}`;
}

/** The first few items, and how many more there are. */
export function listed(items: readonly (string | number)[], most = 5): string {
  const more = items.length > most ? ` and ${(items.length - most).toLocaleString("en")} more` : "";
  return items.slice(0, most).join(", ") + more;
}

/** The end of a sentence about a number that single precision cannot hold. */
export function unusable(value: number): string {
  return Number.isFinite(value)
    ? `is ${value}, too large for single precision. Scale the keys down.`
    : `is ${value}. Every coordinate must be a finite number.`;
}
