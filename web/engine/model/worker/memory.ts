/** One build of the model serves with threads and without. The two differ in a single byte. */

/** In pages of 64 KB, as CMakeLists.txt has them: from 16 MB to 2 GB. */
const LIMITS = { initial: 256, maximum: 32768 };
/** The same, as they follow the flags in the module's import of its memory. */
const ENCODED_LIMITS = [0x80, 0x02, 0x80, 0x80, 0x02];
const MEMORY_IMPORT = 2;

export const sharedMemory = (): WebAssembly.Memory =>
  new WebAssembly.Memory({ ...LIMITS, shared: true });

export function declareMemory(wasm: Uint8Array, { shared }: { shared: boolean }): void {
  const kind = wasm.findIndex(
    (byte, at) =>
      byte === MEMORY_IMPORT && ENCODED_LIMITS.every((limit, i) => wasm[at + 2 + i] === limit),
  );
  if (kind < 0) throw new Error("The model's module does not import its memory");
  wasm[kind + 1] = shared ? 3 : 1;
}
