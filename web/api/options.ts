/** A misspelt option would otherwise give a plausible answer to a different question. */
export function checkOptions(caller: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new RangeError(`${caller} takes an object of options: ${known.join(", ")}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const name = JSON.stringify(unknown);
    throw new RangeError(`unknown option ${name}; the options are ${known.join(", ")}`);
  }
  const { onProgress } = options as { onProgress?: unknown };
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new RangeError("onProgress must be a function");
  }
}
