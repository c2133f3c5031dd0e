// What a reader is told when the engine cannot start.
import { afterEach, expect, test, vi } from "vitest";

const { compile, instantiate, validate, Tag } = WebAssembly as any;
/** Node's own `Response` needs `instantiate`. */
const BASICS = { instantiate, validate };

/** Refuses only the engine. The empty module and Node's own come as byte arrays. */
const refusing = (error: Error) => (bytes: BufferSource) =>
  bytes instanceof ArrayBuffer ? Promise.reject(error) : compile(bytes);
const TOO_NEW = refusing(new WebAssembly.CompileError("unknown opcode"));

async function start() {
  vi.resetModules();
  return (await import("../../web/engine/runtime/programs-whole.ts")).ENGINE.module();
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["DecompressionStream", "DecompressionStream", undefined],
  ["WebAssembly SIMD", "WebAssembly", { ...BASICS, compile: TOO_NEW, validate: () => false, Tag }],
  ["WebAssembly exception handling", "WebAssembly", { ...BASICS, compile: TOO_NEW }],
])("a browser without %s is told so", async (feature, name, value) => {
  vi.stubGlobal(name, value);
  await expect(start()).rejects.toThrow(`this browser lacks ${feature}.`);
});

test("any other failure is passed on", async () => {
  const cause = new RangeError("Out of memory");
  vi.stubGlobal("WebAssembly", { ...BASICS, compile: refusing(cause), Tag });
  await expect(start()).rejects.toMatchObject({
    message: "The engine could not start: RangeError: Out of memory",
    cause,
  });
});
