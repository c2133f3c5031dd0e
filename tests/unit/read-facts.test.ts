import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { withLayout } from "../../web/formats/facts/layout.ts";
import { layoutOf, parseFacts, readFactText } from "../../web/formats/facts/read-facts.ts";

const readFacts = async (input: Blob | string) =>
  parseFacts(typeof input === "string" ? input : await readFactText(input));

const FACTS = [
  ["owl", "sleeps in", "barn"],
  ["bat", "feeds in", "café"],
];
const CLEAN = "owl,sleeps in,barn\nbat,feeds in,café\n";
const HEADER = "subject,predicate,object\n";

const triples = async (input: Blob | string) =>
  (await readFacts(input)).facts.map((fact) => [fact.subject, fact.predicate, fact.object]);
const file = (bytes: Buffer) => new Blob([new Uint8Array(bytes)]);

describe("facts as people save them", () => {
  test.each<[string, Blob | string]>([
    ["no header", CLEAN],
    ["a header", HEADER + CLEAN],
    ["a header in other words", `Head,Relation,Tail\n${CLEAN}`],
    ["a header with a word of its own", `animal,predicate,object\n${CLEAN}`],
    ["a title", `Animals\n\n${CLEAN}`],
    ["a title and details above a header", `Animals,,\nExported,today\n${HEADER}${CLEAN}`],
    ["blank rows and comments", "\n# a, b, c\nowl,sleeps in,barn\n , ,\n\nbat,feeds in,café"],
    ["quotes and spaces", 'owl, "sleeps in", barn \n"bat","feeds in","café" '],
    ["semicolons", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
    ["tabs and old Mac line ends", CLEAN.replaceAll(",", "\t").replaceAll("\n", "\r")],
    ["decomposed accents", CLEAN.normalize("NFD")],
    ["no-break spaces", CLEAN.replace(" ", "\u00a0")],
    ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\``],
    ["a Markdown table", "|s|p|o|\n|---|---|---|\n|owl|sleeps in|barn|\n|bat|feeds in|café|"],
    ["columns by name", ",object,subject,predicate\n0,barn,owl,sleeps in\n1,café,bat,feeds in"],
    ["a row typed under a sheet", "owl\tsleeps in\tbarn\nbat, feeds in, café"],
    ["a sheet pasted under a typed row", "owl, sleeps in, barn\nbat\tfeeds in\tcafé"],
    ["a row typed under semicolons", 'owl;sleeps in;barn\nbat, "feeds in", café'],
    [
      "a row typed under a wider sheet",
      "id\tobject\tsubject\tpredicate\n7\tbarn\towl\tsleeps in\nbat, feeds in, café",
    ],
    ["a row typed under a Markdown table", "|owl|sleeps in|barn|\nbat, feeds in, café"],
    ["R's row numbers", `${HEADER}1,owl,sleeps in,barn\n2,bat,feeds in,café`],
    ["a byte-order mark", new Blob([`\ufeff${HEADER}${CLEAN}`])],
    ["UTF-16", file(Buffer.from(`\ufeff${CLEAN}`, "utf16le"))],
  ])("%s", async (_, input) => {
    expect(await triples(input)).toEqual(FACTS);
  });

  test("three bare words are a fact", async () => {
    expect(await triples("猫 好き 魚")).toEqual([["猫", "好き", "魚"]]);
  });

  test.each([
    ["UTF-16 with no mark", Buffer.from(CLEAN, "utf16le").swap16(), /byte-order mark/],
    ["an old code page", Buffer.from(CLEAN, "latin1"), /at ".*caf\ufffd".*"CSV UTF-8"/],
  ])("%s is refused, and never garbled", async (_, bytes, message) => {
    await expect(readFacts(file(bytes))).rejects.toThrow(message);
  });

  test("a repeated fact counts once, and a skipped title is quoted", () => {
    const { facts, notes } = parseFacts(`Animals\n${CLEAN}owl,sleeps in,barn`);
    expect(facts).toHaveLength(2);
    expect(notes).toEqual([
      'Skipped row 1, above the table: "Animals".',
      "Skipped 1 repeated fact: row 4.",
    ]);
  });

  test("any words survive a round trip", async () => {
    const unit = fc.constantFrom(...'ab ,;\t|"\n<>=é猫ש🦉');
    const word = fc.string({ unit, maxLength: 6 }).map((text) => `x${text}`.trim());
    const table = fc.uniqueArray(fc.tuple(word, word, word), {
      minLength: 1,
      selector: ([subject]) => subject,
    });
    const delimiters = fc.constantFrom(",", ";", "\t");
    await fc.assert(
      fc.asyncProperty(table, delimiters, async (rows, delimiter) => {
        const text = Papa.unparse([["subject", "predicate", "object"], ...rows], { delimiter });
        expect(await triples(new Blob([text]))).toEqual(rows);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("how a table is laid out", () => {
  const COUNTRIES = "Country,Capital,Currency\nFrance,Paris,Euro\nJapan,Tokyo,Yen\nPeru,Lima,";

  test("a header in everyday words is no fact", async () => {
    expect(await triples(`Name,Field,Value\n${CLEAN}`)).toEqual(FACTS);
    expect(parseFacts(`Name,Field,Value\n${CLEAN}`).notes).toEqual(["Row 1 is a header."]);
  });

  test("a wide table has a fact in each filled cell", async () => {
    expect(await triples(COUNTRIES)).toEqual([
      ["France", "Capital", "Paris"],
      ["France", "Currency", "Euro"],
      ["Japan", "Capital", "Tokyo"],
      ["Japan", "Currency", "Yen"],
      ["Peru", "Capital", "Lima"],
    ]);
    expect(parseFacts(COUNTRIES).notes).toEqual([
      'Row 1 names the predicates: "Capital", "Currency".',
    ]);
  });

  test.each([
    ["Animal,Home\nowl,barn\nbat,cave", 2],
    [",animal,home,food,legs\n0,owl,barn,mice,2\n1,bat,cave,moths,2", 6],
    ["|animal|home|food|legs|\n|-|-|-|-|\n|owl|barn|mice|2|\n|bat|cave|moths|2|", 6],
  ])("%j is wide", async (text, count) => {
    const facts = await triples(text);
    expect([facts.length, facts[0][0], facts[0][2]]).toEqual([count, "owl", "barn"]);
  });

  test.each([
    ["plain", 3, ["Country", "Capital", "Currency"]],
    ["header", 2, ["France", "Paris", "Euro"]],
    ["wide", 4, ["France", "Capital", "Paris"]],
  ] as const)("the reader can choose %s, over an earlier choice", async (layout, count, first) => {
    const text = withLayout(withLayout(COUNTRIES.replace("\nPeru,Lima,", ""), "header"), layout);
    const facts = await triples(text);
    expect([layoutOf(text), facts.length, facts[0]]).toEqual([layout, count, first]);
  });
});

describe("facts that cannot be used", () => {
  test.each([
    [`${HEADER}${CLEAN}\nowl,sleeps in,wood`, /Rows 2 and 5 .*"owl".*"barn" and "wood"/],
    [`"two\nlines",is,long\nfox,sleeps in`, /Row 3 has no object/],
    [`fox,sleeps in\n${CLEAN}`, /Row 1 has no object/],
    [`${CLEAN}fox,,wood`, /Row 3 has no predicate/],
    [`${CLEAN}fox,sleeps in,wood,field`, /Row 3 has 4 parts/],
    [`${CLEAN}fox,sleeps in,"wood`, /Row 3 opens a quote/],
    [HEADER, /no facts/],
    ["", /no facts/],
    ["a,b,c\n".repeat(200_000), /at most 1 MB/],
  ])("case %#", (text, message) => {
    expect(() => parseFacts(text)).toThrow(message);
  });

  test("a database past the limit is refused", () => {
    expect(() => parseFacts(CLEAN, { facts: 1 })).toThrow("There are 2 facts; the limit is 1.");
    expect(() => parseFacts(CLEAN, { facts: 2, predicates: 1 })).toThrow(/2 predicates/);
  });

  test("a file that is not text is refused", async () => {
    const bytes = Uint8Array.from({ length: 512 }, (_, at) => at);
    await expect(readFacts(new Blob([bytes]))).rejects.toThrow(/not text/);
  });
});
