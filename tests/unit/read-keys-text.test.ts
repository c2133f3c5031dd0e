import { describe, expect, test } from "vitest";
import { readKeys } from "../../web/formats/read-keys.ts";
import { keyRows, rowsOf } from "./key-files.ts";

const KEYS = [
  [0.5, -1.25],
  [2, 0.75],
  [-0.125, 3.5],
];
const CSV = "0.5,-1.25\n2,0.75\n-0.125,3.5\n";
const read = (text: BlobPart, options = {}) => readKeys(new Blob([text]), options);
const labelled = (labels: string[], separator: string) =>
  KEYS.map((key, row) => [labels[row], ...key].join(separator)).join("\n");

describe("text as people save it", () => {
  test.each<[string, BlobPart]>([
    ["old Mac line ends", CSV.replaceAll("\n", "\r")],
    ["a title, blank rows and a header", `Run 3 of 2024,\n\n,\nx,y\n${CSV}\n,\n`],
    ["comments anywhere", "# dim 2, seed 3\n0.5,-1.25\n#9.5,9.5\n2,0.75\n-0.125,3.5\n# end"],
    ["spaces and quotes", '0.5, -1.25\n "2", "0.75" \n-.125, +35e-1'],
    ["a separator ending each row", `x,y\n${CSV.replaceAll("\n", ",\n")}`],
    ["decimal commas between spaces", "0,5 -1,25\n2 0,75\n-0,125 3,5"],
    ["decimal commas in quotes", '"0,5","-1,25"\n2,"0,75"\n"-0,125","3,5"'],
    ["Excel's separator line", `sep=;\n${CSV.replaceAll(",", ";")}`],
    ["typographic minus signs", CSV.replaceAll("-", "−")],
    ["a code fence", `\`\`\`csv\n${CSV}\`\`\``],
    ["R's write.csv", `"","V1","V2"\n${labelled(['"1"', '"2"', '"3"'], ",")}`],
    ["an index left by filtering", `,0,1\n${labelled(["3", "17", "4"], ",")}`],
    ["pandas' column numbers with decimals", `,0.00,1.00\n${labelled(["a", "b", "c"], ",")}`],
    ["an id column", `doc_id,x,y\n${labelled(["3", "3", "4"], ",")}`],
    ["a row of totals", `${labelled(["a", "b", "c"], ",")}\nTotal,2.375,3`],
    ["a title as wide as R's header", `Keys\n${CSV.replaceAll(",", " ")}`],
    ["big-endian UTF-16", Buffer.from(`\ufeff${CSV}`, "utf16le").swap16()],
    ["JSON under a comment", `// keys [3, 2]\n${JSON.stringify(KEYS, null, 1)}`],
    ["JSON under a name", JSON.stringify({ keys: KEYS })],
    ["JSON in UTF-16", Buffer.from(`\ufeff${JSON.stringify(KEYS)}`, "utf16le")],
  ])("%s", async (_, text) => {
    expect(rowsOf(await read(text))).toEqual(KEYS);
  });

  test("a last row called Total that is no sum is kept, with a note", async () => {
    const keys = await read(labelled(["a", "b", "Total"], ","));
    expect(rowsOf(keys)).toEqual(KEYS);
    expect(keys.notes.join(" ")).toMatch(/Row 3, .Total., is kept as a key/);
  });

  test.each<[string[], string, string]>([
    [['"', '"', "#"], "\t", ""],
    [["[", "{", "nan"], " ", ""],
    [["[[Home]]", "[{a}]", "c"], ",", ""],
    [["[1, 2] cited", "b", "c"], "\t", ""],
    [["[CLS]", "top 10", "total"], "\t", ""],
    [["a", ". . .", "b\u00a0c"], " ", ""],
    [["2010", "1.5", "7"], " ", "3 2\n"],
    [["2010", "nan", "1999"], " ", ""],
    [["#red", "#green", "#blue"], ",", ""],
  ])("%j are labels", async (labels, separator, start) => {
    const keys = await read(start + labelled(labels, separator));
    expect(rowsOf(keys)).toEqual(KEYS);
    expect(keys.labels).toEqual(labels);
  });

  test("a quoted cell is one cell, even if its lines look like rows", async () => {
    const lists = KEYS.map((key) => `[${[...key, 7.5].join(", ")}]`);
    const text = `a;${lists[0]}\n";[1.5, 2.5]\nb";${lists[1]}\nc;${lists[2]}`;
    expect((await read(text)).labels).toEqual(["a", ";[1.5, 2.5]\nb", "c"]);
  });

  test("a printed array spans lines between tabs and numbers", async () => {
    const text = KEYS.map(([x, y], row) => `${row}\t7\t"[${x}\n ${y}]"\t1999\t3`).join("\n");
    expect(rowsOf(await read(`id\tclass\tvector\tyear\tcount\n${text}`))).toEqual(KEYS);
  });

  test("a long list that starts a row does not make the file JSON", async () => {
    const rows = keyRows(3, 1536, 1);
    const keys = await read(rows.map((key, row) => `[${key.join(", ")}]\tw${row}`).join("\n"));
    expect([rowsOf(keys), keys.labels]).toEqual([rows, ["w0", "w1", "w2"]]);
  });

  test("pandas quotes a label with spaces, between spaces", async () => {
    const keys = await read(`text x y\n${labelled(["a", '"some text 1"', '"b ""c"""'], " ")}`);
    expect([rowsOf(keys), keys.labels]).toEqual([KEYS, ["a", "some text 1", 'b "c"']]);
  });

  test("R's write.table quotes its row names", async () => {
    const keys = await read(`"V1" "V2"\n${labelled(['"a"', '"b"', '"c"'], " ")}`);
    expect([rowsOf(keys), keys.labels]).toEqual([KEYS, ["a", "b", "c"]]);
  });

  test.each([
    ["1,2,3\n4,5,6\n7,8,10", 3, 3],
    ["0 1 2 3\n4 5 6 7\n8 9 10 11", 3, 4],
    ["1,0\n0,1", 2, 2],
    ["0,1\n1,0\n0.5,0.5", 3, 2],
    ["word,0,1\na,9,7\nb,2,8", 2, 2],
    ["a,0 9 7 5 3 1\nb,1 2 8 4 6 3", 2, 5],
    ["id,vector\na,0 9 7 5 3 1\nb,1 2 8 4 6 3", 2, 6],
    ["1 0 0.5\n0 1 0.25\n1 1 0.75", 3, 3],
  ])("the small table %j loses nothing", async (text, rows, columns) => {
    expect((await read(text)).shape).toEqual([rows, columns]);
  });

  test("a column of labels is known by the whole file, not its first rows", async () => {
    const lines = Array.from({ length: 500 }, (_, row) => `${row < 400 ? row % 7 : "cat"} 0.5 7.5`);
    const keys = await read(lines.join("\n"));
    expect([keys.shape, keys.labels?.[8]]).toEqual([[500, 2], "1"]);
  });

  test("characters, line ends and quoted cells survive the joins between blocks", async () => {
    const labels = Array.from({ length: 12_000 }, (_, row) => `${"猫🦉".repeat(4)}\n${row}`);
    const text = labels
      .map((label, row) => `"${label}",${row}.5,1.5\n`)
      .join("")
      .replaceAll("\n", "\r\n");
    for (const bytes of [text, Buffer.from(`\ufeff${text}`, "utf16le")]) {
      const keys = await read(bytes);
      expect(keys.labels?.join()).toBe(labels.join());
      expect(keys.data.at(-2)).toBe(11_999.5);
    }
    await expect(read(`${text}x,1.5,?`)).rejects.toThrow(/Row 24001, column 3/);
  });

  test("transposing makes labels of the header", async () => {
    const keys = await read("a,b,c\n0.5,2,-0.125\n-1.25,0.75,3.5", { transpose: true });
    expect([rowsOf(keys), keys.labels]).toEqual([KEYS, ["a", "b", "c"]]);
  });

  test("the notes account for every row and column that is not a key's", async () => {
    const { notes } = await read(`Run\n,word,x,y\n${labelled(["0,a", "1,b", "2,c"], ",")}\n# end`);
    expect(notes).toEqual([
      "Skipped as titles or comments: rows 1, 6.",
      'Row 2 was read as a header: "word x y".',
      "Column 1 numbers the rows and was left out.",
      'Column 2 ("word") was read as labels, such as "a".',
    ]);
  });
});

describe("text that is broken or ambiguous", () => {
  test.each([
    [`${CSV}1.5\n`, /Row 4 has 1 cell, but other rows have 2/],
    [`0.5,1.5,2.5\n${CSV}`, /Row 1 has 3 cells/],
    [`0.5\n${CSV}`, /Row 1 has 1 cell/],
    [`0.5,oops\n${CSV}`, /Row 1, column 2 is "oops"/],
    ["about 1,0.5,0.5\n0.5,0.5,1.5\n1.5,2.5,0.5", /Row 1, column 1 is "about 1"/],
    ["nan,0.5,0.5\nnan,0.5,1.5", /Row 1, column 1 is "nan"/],
    [`${CSV}#DIV/0!,1`, /Row 4, column 1 is "#DIV\/0!"/],
    [`${CSV}1,-inf`, /Row 4, column 2 is "-inf"/],
    [`${CSV}1,0x10`, /Row 4, column 2 is "0x10"/],
    [`${CSV}1,1e99`, /Row 4, column 2 .* too large/],
    ["(0.5),1.5,2.5\n(1.5),0.5,2.5", /Row 1, column 1 is "\(0.5\)"/],
    ["1,250\t7\n3\t2,500", /"1,250" in row 1 could mark decimals or thousands/],
    ["1,250\t7.5\n3\t2", /has a comma, but "7.5" in row 1 has a point/],
    ["a\t0.5,1.5,2.5\nb\t1.5,0.5,2.5", /mixes separators/],
    [`2 2\n${labelled(["a", "b", "c"], " ")}`, /promises 2 keys, but the file holds 3/],
    [`4 2\n${labelled(["a", "b", "c"], " ")}\nd 0.5`, /Row 5 has 2 cells, but other rows have 3/],
    ["0.5,1.5,2.5", /only one key/],
    ["0.5\n1.5\n2.5", /No keys were found/],
    ["word,x,y\n", /No keys were found/],
    ["[[1, 2], [3]]", /Row 2 has 1 number, but row 1 has 2/],
    ["[[1, 2], [3, 4]", /truncated after 2 rows/],
    ["[[1, 2], [3, null]]", /Row 2, column 2 is "null"/],
    ["[[[1, 2], [3, 4]]]", /Row 1 is itself an array of arrays/],
    ["[[Infinity,2,3,4],[3,4,5,6]]", /Row 1, column 1 is "Infinity"/],
    ['[["0.5", 2], [3, 4]]', /Row 1, column 1 is the text "0.5"/],
    ["tensor([[0.5, 1.5, 2.5, 3.5],\n [1.5, 2.5, 3.5, 0.5],", /truncated after 2 rows/],
    ["[1, 2, 3]", /only one key/],
    [`${CSV}1,\u001b[2J`, /"\\u001b\[2J"/],
  ])("%j", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
