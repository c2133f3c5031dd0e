import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { measure, requiredDim } from "../../web/api/index.ts";
import { command, run, scratch } from "./analyze-program.ts";
import { fixturePath } from "./key-files.ts";

const { saved } = scratch();
const records = ({ out }) =>
  Papa.parse(out, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const flags = (text) => text.split(" ");

describe("size", () => {
  const goal = { store: "outer-product", memories: 2000, vocabulary: 500, accuracy: 0.9 };
  const size = (more = "") =>
    run(
      "size",
      ...flags(
        `--store outer-product --memories 2000 --vocabulary 500 --accuracy 0.9 ${more}`.trim(),
      ),
    );

  test("gives the dim and the numbers stored, and checks them by measuring", async () => {
    const dim = await requiredDim(goal);
    const answer = JSON.parse((await size("--json")).out);
    expect(answer).toMatchObject({
      dim,
      valueDim: dim,
      numbers: dim * dim,
      reads: 1024,
      note: null,
    });
    const [point] = await measure({
      stores: [goal.store],
      dim,
      memories: [2000],
      vocabulary: 500,
      queries: 1024,
    });
    expect(answer.accuracy).toBe(point.accuracy);
    expect((await size()).out).toContain(`${(dim * dim).toLocaleString("en")}`);
    expect(records(await size("--csv"))).toMatchObject([
      { dim, accuracy: point.accuracy, target_accuracy: 0.9 },
    ]);
  });

  test("says why when it cannot check, or no width will do", async () => {
    expect((await size("--store delta --memories 32768")).out).toMatch(/Not checked.*dim.*4096/);
    expect((await size("--store decay")).out).toMatch(/^No dim up to 1,048,576.*--decay/);
    expect((await size("--no-check")).out).not.toMatch(/Measured/);
    await expect(size("--queries 0")).rejects.toThrow(/queries/);
    await expect(size("--csv --json")).rejects.toThrow(/--csv.*--json/);
  });
});

test("measure prints accuracy only with a vocabulary, and its CSV holds the points", async () => {
  const asked = flags("--stores relu,delta --dim 16 --memories 10,40");
  expect((await run("measure", ...asked)).out).not.toMatch(/accuracy/);
  expect((await run("measure", ...asked, "--vocabulary", "50")).out).toMatch(
    /accuracy +standard error +expected accuracy/,
  );
  const options = {
    stores: ["relu", "delta"],
    dim: 16,
    memories: [10, 40],
    vocabulary: 50,
    valueDim: 8,
  };
  const rows = records(
    await run("measure", ...asked, ...flags("--vocabulary 50 --value-dim 8 --csv")),
  );
  expect(rows.map(Object.values)).toEqual((await measure(options)).map(Object.values));
  expect(rows[0]).toHaveProperty("expected_accuracy");
});

test("both commands also give a write rule at its best setting", async () => {
  const goal = "--memories 256 --vocabulary 8192";
  const measured = await run("measure", ...flags(`--stores delta,relu --dim 64 ${goal}`));
  expect(measured.out).toMatch(
    /^delta +256[^]*^delta \(write strength 0\.\d+\) +256[^]*models learn/m,
  );
  expect(measured.out.match(/^relu/gm)).toHaveLength(1);

  const { out } = await run("size", ...flags(`--store delta ${goal} --accuracy 0.9 --no-check`));
  const [, writeStrength, dim] = /write strength ([\d.]+), it needs dim (\d+)/
    .exec(out)
    .map(Number);
  const test = { store: "delta", memories: 256, vocabulary: 8192, accuracy: 0.9 };
  expect(await requiredDim({ ...test, writeStrength })).toBe(dim);
  expect(dim).toBeLessThanOrEqual(await requiredDim({ ...test, store: "outer-product" }));
});

describe("analyze", () => {
  const long = "a label that is much too long to share a line with any other, and so has its own";
  const keys = saved("keys.csv", `name,x,y\neast,1.5,0\n"${long}",0,5.5\n=we\x1bst,-1.5,0.1\n`);
  const queries = saved("queries.csv", "name,x,y\nup,0.1,1.5\nleft,2.5,-1.5\n");
  const answers = saved("answers.txt", `${long}\n=we\x1bst\n`);

  test("without queries, says that it does not measure search", async () => {
    const caveat = /not a measure of search quality/;
    expect((await command(keys)).out).toMatch(caveat);
    expect((await command(fixturePath("cache.npy"))).out).toMatch(caveat);
    expect((await command(keys, "--csv")).err).toMatch(caveat);
    expect((await command(keys, "--queries", queries)).out).not.toMatch(caveat);
  });

  test("with them, gives the scores and names the confused", async () => {
    const { out } = await command(keys, "--queries", queries, "--answers", answers);
    expect(out).toContain(
      "over 2 queries: top-1 50.0%, top-10 100.0%, mean reciprocal rank (MRR) 0.667",
    );
    expect(out).toMatch(/left\n +seeks .* =we\\u001bst +\(rank 3\)\n +finds .* east/);
    expect(out).toContain(long);
  });

  test("takes a single query, and the keys' columns where they fit", async () => {
    const wide = saved("wide.csv", "a,b,c,d\n1.5,0,0,1.5\n0,1.5,1.5,0\n");
    const top1 = async (contents) => {
      const given = ["--columns", "c,d", "--queries", saved("one.csv", contents), "--json"];
      return JSON.parse((await command(wide, ...given)).out).retrieval.top1;
    };
    expect(await top1("a,b,c,d\n1.5,0.5,0.5,1.5\n")).toBe(1);
    expect(await top1("1.5,0.5\n")).toBe(0);
  });

  test("matches tables by their ids and by their columns' names", async () => {
    const corpus = saved(
      "corpus.csv",
      "_id,title,x,y\n1,east,1.5,0\n2,north,0,1.5\n3,west,-1.5,0\n",
    );
    const asked = saved("asked.csv", "_id,y,x\n7,0.1,1.5\n5,1.5,0.1\n");
    const qrels = saved("qrels.tsv", "query-id\tcorpus-id\tscore\n5\t2\t1\n7\t1\t1\n");
    const { out } = await command(corpus, "--queries", asked, "--answers", qrels);
    expect(out).toMatch(/put in the keys' order[^]*read as the keys' ids[^]*top-1 100\.0%/);
  });

  test("its CSV holds the report, and people's text stays text", async () => {
    const given = [keys, "--queries", queries, "--answers", answers];
    const report = JSON.parse((await command(...given, "--json")).out);
    const rows = records(await command(...given, "--csv"));
    const of = (kind) => rows.filter(({ record }) => record === kind);
    expect(of("store").map(({ store, ratio }) => [store, ratio])).toEqual(
      report.stores.map(({ store, ratio }) => [store, ratio]),
    );
    expect(of("pair")).toHaveLength(3);
    expect(of("retrieval")).toMatchObject([{ top1: 0.5, queries: 2, treatment: "raw" }]);
    expect(of("by_dim").map(({ method }) => method)).toEqual(["pca", "truncation"]);
    expect(of("confused")).toMatchObject([
      { query_label: "left", answer_label: "'=we\\u001bst", rank: 3 },
    ]);
  });

  test("its CSV covers slices and lists of tensors", async () => {
    const path = fixturePath("model.safetensors");
    const slices = records(await command(path, "--tensor", "cache", "--centre", "--csv"));
    expect(new Set(slices.map(({ slice }) => slice))).toEqual(
      new Set(["0 0", "0 1", "0 2", "1 0", "1 1", "1 2"]),
    );
    expect(slices[0]).toMatchObject({ tensor: "cache", treatment: "centred", keys: 10 });
    expect(records(await command(path, "--list", "--csv"))).toContainEqual({
      name: "mlp",
      shape: "4 12",
      type: "float64",
    });
  });

  test.each([
    [["--answers", answers], /--answers needs --queries/],
    [
      ["--queries", fixturePath("keys-f4-big.npy")],
      /In the queries, .*dim 4, but the keys have dim 2/,
    ],
    [
      ["--queries", queries, "--answers", saved("few.txt", "0\n")],
      /In the answers, .*2 queries but 1 answer/,
    ],
    [["--queries", "-", "--answers", "-"], /Only one file/],
  ])("mismatched files are refused by name: %#", async (more, message) => {
    await expect(command(keys, ...more)).rejects.toThrow(message);
  });

  test("queries need one slice", async () => {
    const cache = fixturePath("cache.npy");
    await expect(command(cache, "--queries", cache)).rejects.toThrow(/--slice/);
    const { out } = await command(cache, "--queries", cache, "--slice", "1,2", "--json");
    expect(JSON.parse(out).retrieval.top1).toBe(1);
  });
});
