/** Reads a number as people type it: 128,000, 128k, 1.3 million, 0,5, 90% or −45°. */

const SCALES: Record<string, number> = { k: 3, thousand: 3, m: 6, million: 6 };
const FORM = /^([-+]?[\d.,]+)(?:e([-+]?\d+))?(k|thousand|m|million)?[%°]?$/;

/**
 * NaN if it is none. A lone mark before three digits parts thousands where the number must be
 * `whole`, and is the decimal point otherwise. A `share` is typed in percent.
 */
export function typedNumber(text: string, { whole = false, share = false } = {}): number {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_']/g, "")
    .replace("−", "-");
  const [, digits, exponent = "0", scale = ""] = FORM.exec(plain) ?? [];
  if (digits === undefined || (plain.endsWith("%") && !share)) return NaN;
  const grouped = whole && !scale && /^[-+]?[1-9]\d{0,2}([.,]\d{3})+$/.test(digits);
  const mantissa = grouped ? digits.replace(/[.,]/g, "") : digits.replace(",", ".");
  // Shifting the exponent is exact, where 1.1 × 100 is not.
  return Number(`${mantissa}e${Number(exponent) + (SCALES[scale] ?? 0) - (share ? 2 : 0)}`);
}
