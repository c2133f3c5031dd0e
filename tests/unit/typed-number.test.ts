import { expect, test } from "vitest";
import { typedNumber } from "../../web/kit/text/typed-number.ts";

test.each([
  "128000",
  "128,000",
  "128.000",
  " 128 000 ",
  "128_000",
  "128K",
  "1.28e5",
  "0.128 million",
  "１２８０００",
])("“%s” is a context of 128,000", (text) =>
  expect(typedNumber(text, { whole: true })).toBe(128_000),
);

test("a comma may be the decimal point, and a share is typed in percent", () => {
  expect(["0,5", "1,250", ".5", "−45°"].map((text) => typedNumber(text))).toEqual([
    0.5, 1.25, 0.5, -45,
  ]);
  expect(["57", "57%", "1.1 %"].map((text) => typedNumber(text, { share: true }))).toEqual([
    0.57, 0.57, 0.011,
  ]);
  expect(typedNumber("1.001k", { whole: true })).toBe(1001);
});

test.each(["", "many", "1,2,3", "0x10", "Infinity", "5%", "1e", "."])("“%s” is no number", (text) =>
  expect(typedNumber(text, { whole: true })).toBeNaN(),
);
