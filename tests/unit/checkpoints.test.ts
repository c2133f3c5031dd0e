import { describe, expect, test } from "vitest";
import { analyze, readKeys } from "../../web/api/index.ts";
import { command, scratch } from "./analyze-program.ts";
import { checkpoint } from "./key-files.ts";

const { saved } = scratch();
const layers = Array.from({ length: 12 }, (_, at) => [
  [`h.${at}.attn.c_attn.weight`, [16, 48]],
  [`h.${at}.mlp.c_fc.weight`, [16, 64]],
  [`h.${at}.mlp.c_fc.bias`, [64]],
  [`h.${at}.mlp.c_proj.weight`, [64, 16]],
]);
const MODEL = checkpoint({ ...Object.fromEntries(layers.flat()), "wte.weight": [90, 16] });
const PATH = saved("model.safetensors", MODEL);
const read = (bytes: BlobPart, options = {}) => readKeys(new Blob([bytes]), options);

describe("a pattern", () => {
  const flags = ["--tensor", "h.*.mlp.c_fc.weight", "--transpose"];

  test("gives each tensor the report that it has alone", async () => {
    const reports = JSON.parse((await command(PATH, ...flags, "--json")).out);
    expect(reports).toHaveLength(12);
    for (const [at, report] of reports.entries()) {
      const tensor = `h.${at}.mlp.c_fc.weight`;
      const alone = await analyze(await read(MODEL, { tensor, transpose: true }));
      expect(report).toEqual({ tensor, slice: [], ...alone });
    }
  });

  test("gives one table, in which what is no matrix is marked", async () => {
    const { out } = await command(PATH, "--tensor", "h.1?.mlp.c_fc.*", "--transpose");
    expect(out.match(/^h\.1\d\.mlp\.c_fc\.weight +64 /gm)).toHaveLength(2);
    expect(out.match(/^h\.1\d\.mlp\.c_fc\.bias +skipped /gm)).toHaveLength(2);
  });

  test("must fit only one for readKeys", async () => {
    expect((await read(MODEL, { tensor: "wte*" })).shape).toEqual([90, 16]);
    await expect(read(MODEL, { tensor: "*c_proj*" })).rejects.toThrow(/fits 12 tensors.*"h\.11\./);
  });
});

describe("no tensor is chosen in silence", () => {
  test.each([undefined, "h.*.up_proj.weight"])(
    "asking for %j tells how to list all",
    async (tensor) => {
      await expect(read(MODEL, { tensor })).rejects.toThrow(
        /"h\.\*\.mlp\.c_fc\.weight" \(12 tensors\).*"wte\.weight" \[90, 16\].*--list/,
      );
    },
  );

  test("--list has every name", async () => {
    expect((await command(PATH, "--list")).out.match(/^\S+ +\[.*\] +float32$/gm)).toHaveLength(49);
  });

  test("the only matrix is read with a note", async () => {
    const { notes } = await read(checkpoint({ keys: [40, 8], lengths: [40] }));
    expect(notes).toEqual([expect.stringMatching(/^Read "keys".*and not "lengths" \[40\]/)]);
  });
});

describe("what holds no weights is explained", () => {
  test.each<[string, Parameters<typeof checkpoint>[0]]>([
    ["up.qweight", { "up.qweight": [[8, 32], "I32"], "up.scales": [4, 32] }],
    ["up.weight", { "up.weight": [[64, 16], "U8"], "up.weight.absmax": [32] }],
    ["up.weight", { "up.weight": [[64, 16], "F8_E4M3"], "up.weight_scale_inv": [2, 2] }],
  ])("quantised %s, case %#", async (tensor, tensors) => {
    for (const options of [{}, { tensor }]) {
      await expect(read(checkpoint(tensors), options)).rejects.toThrow(/is quantised.*dequantise/);
    }
  });

  test("a sharded index names the file to open", async () => {
    const index = JSON.stringify({
      metadata: {},
      weight_map: { a: "one.safetensors", b: "two.safetensors" },
    });
    await expect(read(index)).rejects.toThrow(/sharded.*"one\.safetensors", "two\.safetensors"/);
    await expect(read(index, { tensor: "b" })).rejects.toThrow(/"b" is in "two\.safetensors"\./);
    const name = "model-00002-of-00003.safetensors";
    await expect(read(MODEL, { name, tensor: "lm_head" })).rejects.toThrow(/shard 2 of 3/);
  });
});

describe("warnings", () => {
  test.each([
    ["h.0.mlp.c_fc.weight", false, [/looks transposed: its bias has 64 entries.*transpose it/]],
    ["h.0.mlp.c_fc.weight", true, []],
    ["h.0.attn.c_attn.weight", true, [/fused attention weights/]],
    ["h.0.attn.c_attn.weight", false, [/may be transposed/, /fused attention weights/]],
    ["wte.weight", false, []],
  ])("%s, transposed: %s", async (tensor, transpose, warnings) => {
    const { notes } = await read(MODEL, { tensor, transpose });
    expect(notes).toEqual(warnings.map((warning) => expect.stringMatching(warning)));
  });

  test("come first in the command's report", async () => {
    const { out } = await command(PATH, "--tensor", "h.3.mlp.c_fc.weight");
    expect(out).toMatch(/^Warning: Tensor "h\.3\.mlp\.c_fc\.weight" looks transposed/);
  });

  test("are given once for layers that are alike", async () => {
    const { out } = await command(PATH, "--tensor", "h.1?.mlp.c_fc.weight");
    expect(out).toMatch(/^Warning: .*"h\.10\..* The same goes for 1 other\.\nRead /);
  });
});
