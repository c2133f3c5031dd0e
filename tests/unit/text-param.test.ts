import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { iframeCode, scriptCode, stateQuery } from "../../web/kit/figure/links.ts";
import { flag, readValues } from "../../web/kit/figure/params.ts";
import { text } from "../../web/kit/figure/text.ts";
import { toCsv } from "../../web/formats/csv.ts";
import { annotatedTable, settingsInWords } from "../../web/kit/host/provenance.ts";

const figure = {
  name: "words",
  title: "Words",
  params: {
    prompt: text({ label: "Prompt", initial: "Hello" }),
    loud: flag({ label: "Loud", initial: false }),
  },
};
const read = (prompt) => readValues(figure, (name) => ({ prompt })[name]);

const AWKWARD = [..." \n\r\t\0\"'<>&#%+=,.{}$\u0085\u202e\uffff日😀a", "\ud83d", "&amp;", "%2C"];
const anyValues = fc
  .oneof(fc.string({ unit: fc.constantFrom(...AWKWARD) }), fc.string({ unit: "binary" }))
  .map((prompt) => read(prompt).values);

test("text keeps its spaces, may be empty, and changes only where markup could not hold it", () => {
  for (const prompt of ["", " ", "  two  words \n\t", "<b>😀"])
    expect(read(prompt)).toEqual({ values: { prompt, loud: false }, notices: [] });
  expect(read("a\r\nb\rc\0d\ud83d").values.prompt).toBe("a\nb\nc\uFFFDd\uFFFD");
});

test("any text survives a link, whose last character no chat program would drop", () => {
  fc.assert(
    fc.property(anyValues, ({ prompt }) => {
      const { href, hash } = new URL(`https://example.org/#${stateQuery(figure, { prompt })}`);
      expect(new URLSearchParams(hash.slice(1)).get("prompt")).toBe(prompt);
      expect(href).toMatch(/[a-z\d=]$/i);
    }),
  );
});

test("a frame's address holds text only in its fragment, which is never sent", () => {
  fc.assert(
    fc.property(anyValues, (values) => {
      const code = iframeCode(figure, values, { folder: "/", theme: "dark", height: 1 });
      const address = /src="([^"]*)"/.exec(code)[1].replaceAll("&amp;", "&");
      const { search, hash } = new URL(address, "https://example.org");
      expect(search).toBe("?figure=words&loud=false&theme=dark");
      expect(new URLSearchParams(hash.slice(1)).get("prompt")).toBe(values.prompt);
    }),
  );
});

test("embed code keeps text on one line, out of reach of markup and a blog's templates", () => {
  const [, element] = scriptCode(figure, read('"><b>\n\n{{ $x }}  &').values, "/").split("\n");
  expect(element).toBe(
    '<mm-words prompt="&quot;&gt;&lt;b&gt;&#10;&#10;&#123;&#123; &#36;x }} &#32;&amp;" loud="false"></mm-words>',
  );
});

test("a table holds the whole text, but never as a formula", () => {
  const cellFor = (prompt) => {
    const about = { figure, values: read(prompt).values, partial: false };
    const csv = toCsv(annotatedTable({ columns: ["x"], rows: [[1]] }, about));
    return Papa.parse(csv, { header: true, delimiter: "," }).data[0].setting_prompt;
  };
  expect(cellFor(' Well, "yes",\nand no ')).toBe(' Well, "yes",\nand no ');
  expect(cellFor(" =SUM(A1,A2)")).toBe("' =SUM(A1,A2)");
});

test("a picture quotes text with its spaces and line breaks, and cuts a long one", () => {
  const quoted = (prompt) => settingsInWords({ figure, values: read(prompt).values })[0];
  expect(quoted(" a  b\n\u202e")).toBe("Prompt: “ a \u00a0b↵ ”");
  expect(quoted("x".repeat(5000))).toMatch(/^Prompt: “x{239}…”$/);
});
