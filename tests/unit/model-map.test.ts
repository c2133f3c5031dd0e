import { render } from "@lit-labs/ssr";
import { collectResultSync } from "@lit-labs/ssr/lib/render-result.js";
import { expect, test } from "vitest";
import { layOutMap } from "../../web/kit/model/map-layout.ts";
import { modelMap } from "../../web/kit/model/map.ts";
import { spelled } from "../../web/kit/model/tokens.ts";

test.each([
  [{ text: " the" }, "␣the"],
  [{ text: "\n   " }, "↵␣␣␣"],
  [{ text: `\n${" ".repeat(16)}` }, "↵␣×16"],
  [{ text: "\t\u00a0\u202e" }, "⇥‹U+00A0›‹U+202E›"],
  [{ text: "\u0301" }, "◌\u0301"],
  [{ text: " \uFFFD", bytes: [0x20, 0xe6, 0x97] }, "␣‹E6 97›"],
])("the token %j is spelled %s", (token, spelling) => {
  expect(spelled(token)).toBe(spelling);
});

test("every token has one column inside the map, and the last has its own", () => {
  for (const right of [216, 334, 590]) {
    for (const tokens of [...Array.from({ length: 70 }, (_, i) => i + 1), 1000, 8192]) {
      const grid = { left: 0, right, top: 0, bottom: 300 };
      const { columns, boxOf } = layOutMap(Array(tokens).fill("␣word"), 30, grid, 12);
      const ends = columns.map(({ first, count }) => first + count);
      expect(columns.map(({ first }) => first)).toEqual([0, ...ends.slice(0, -1)]);
      expect(columns.filter(({ count, reach }) => !(count >= 1 && reach >= 3))).toEqual([]);
      expect(columns.at(-1)).toMatchObject({ first: tokens - 1, count: 1 });
      expect(boxOf({}).right).toBeLessThan(right + 0.01);
    }
  }
});

test("a place is a layer, a token, a part or a cell, with layer 0 at the bottom", () => {
  const grid = { left: 0, right: 140, top: 0, bottom: 300 };
  const { boxOf } = layOutMap(["a", "b"], 30, grid, 12);
  expect(boxOf({ layer: 0 })).toEqual({ left: 0, right: 140, top: 290, bottom: 300 });
  expect(boxOf({ token: 1 })).toEqual({ left: 75, right: 135, top: 0, bottom: 300 });
  expect(boxOf({ token: 0, layer: [27, 29], part: "attention" })).toEqual({
    left: 5,
    right: 35,
    top: 0,
    bottom: 30,
  });
  expect(boxOf({ token: 0, layer: 5, part: "mlp" })).toEqual({
    left: 35,
    right: 65,
    top: 240,
    bottom: 250,
  });
});

test("thousands of tokens make a small drawing, whose readings are means of the shares", () => {
  const tokens = Array.from({ length: 4000 }, (_, id) => ({ id, text: ` t${id}` }));
  const attention = Float32Array.from({ length: 4000 * 30 }, (_, i) => (i % 30) / 100);
  const mlp = attention.map((_, i) => Math.floor(i / 30) / 4000);
  const readings = [];
  const frame = { narrow: false, reading: ({ text }) => readings.push(text) };
  const focus = [{ part: "mlp", layer: 5 }, { token: 2000 }];
  const box = { left: 0, right: 614, top: 0, bottom: 380 };
  const { marks } = modelMap({ tokens, layers: 30, shares: { attention, mlp }, focus }, box, frame);
  const markup = collectResultSync(render(marks));
  expect(markup.match(/<(path|rect|text)/g).length).toBeLessThan(60);
  expect(markup).not.toMatch(/NaN|undefined/);
  expect(readings[0]).toBe("Layer 29, the mean of tokens 1 to 209\nAttention 29%, MLP 3%");
  expect(readings.at(-1)).toBe("Layer 0, “␣t3999”\nAttention 0%, MLP 100%");
});
