import { describe, expect, test } from "vitest";
import { spread } from "../../web/kit/draw/marks.ts";
import { flag, point, readValues, writeValues } from "../../web/kit/figure/params.ts";
import { toCsv } from "../../web/formats/csv.ts";
import { memories, sharpness, store, stores } from "../../web/kit/stores/params.ts";
import { compact, decimal, roughly, significant, tally } from "../../web/kit/text/format.ts";

test("numbers are rounded for people", () => {
  expect([129.4, 2817, 999_999, 1_272_264, 9.359e8, 2.5e17].map((value) => roughly(value))).toEqual(
    ["129", "2,800", "1 million", "1.3 million", "940 million", "2.5 × 10¹⁷"],
  );
  expect([tally(2817), tally(1_272_264), compact(1e4), significant(1e-7)]).toEqual([
    "2,817",
    "1.27 million",
    "10k",
    "10⁻⁷",
  ]);
  expect([decimal(-0.001), decimal(-0.5)]).toEqual(["0.00", "−0.50"]);
});

test("people's text stays text in a spreadsheet", () => {
  const rows = [
    ["=1+1", -2],
    ['say "a,b"\n', null],
    ["@x", NaN],
  ];
  expect(toCsv({ columns: ["label", "value"], rows })).toBe(
    `label,value\n'=1+1,-2\n"say ""a,b""\n",\n'@x,\n`,
  );
});

test("crowded labels move apart in order and stay in bounds", () => {
  expect(spread([98, 10, 99], 10, 0, 100)).toEqual([90, 10, 100]);
});

describe("attributes", () => {
  const figure = {
    params: {
      store: store("relu2"),
      stores: stores(),
      memories: memories(48),
      sharpness: sharpness(),
      firstKey: point({ label: "Key", initial: [1, 0], limit: 2 }),
      tied: flag({ label: "Tied", initial: false }),
    },
  };
  const read = (attributes) => readValues(figure, (name) => attributes[name]);

  test("valid text needs no notice, and is written back as it means", () => {
    const { values, notices } = read({
      store: "Softmax",
      memories: "3,000",
      "first-key": "0.5, -1",
      tied: "",
    });
    expect(notices).toEqual([]);
    expect(values).toMatchObject({
      store: "softmax",
      memories: 3000,
      firstKey: [0.5, -1],
      tied: true,
      sharpness: null,
    });
    expect(read(writeValues(figure, values))).toEqual({ values, notices: [] });
  });

  test.each([
    ["memories", "1e99", "2097152"],
    ["memories", "-4", "2"],
    ["memories", "10.6", "11"],
    ["memories", "", "48"],
    ["sharpness", "NaN", "auto"],
    ["sharpness", "Infinity", "256"],
    ["store", "<b>", "relu2"],
    ["stores", "softmax,gelu", "softmax"],
    ["first-key", "9,1", "2,1"],
    ["tied", "perhaps", "false"],
  ])("%s=%j becomes %s, and the figure says so", (name, text, nearest) => {
    const { values, notices } = read({ [name]: text });
    expect(writeValues(figure, values)[name]).toBe(nearest);
    expect(notices).toEqual([
      expect.stringMatching(new RegExp(`^${name} must be .*Using ${nearest}\\.$`)),
    ]);
  });

  test("each step of a slider changes its value, and passes through the powers of two", () => {
    const { stops } = memories(48).control;
    expect(stops.every((stop, i) => i === 0 || stop > stops[i - 1])).toBe(true);
    expect(stops).toEqual(expect.arrayContaining([2, 64, 1024, 2 ** 20, 2 ** 21]));
  });
});
