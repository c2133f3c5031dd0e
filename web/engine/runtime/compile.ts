/** Compiles WebAssembly that travels inside a script, and explains a browser that cannot. */

const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
/** Declares one type: a function that returns a SIMD vector. */
const SIMD_MODULE = new Uint8Array([...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7b]);

async function unpack(gzippedBase64: string): Promise<ArrayBuffer> {
  const text = atob(gzippedBase64);
  // `Uint8Array.from` would make a string of every byte, in the page's busiest task.
  const gzipped = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return await new Response(bytes).arrayBuffer();
}

function missingFeature(): string | undefined {
  if (!WebAssembly.validate(SIMD_MODULE)) return "WebAssembly SIMD";
  if (!("Tag" in WebAssembly)) return "WebAssembly exception handling";
  if (typeof DecompressionStream === "undefined") return "DecompressionStream";
}

/** `amend` may change its bytes first. */
export async function compile(
  gzippedBase64: string,
  amend?: (wasm: Uint8Array) => void,
): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("WebAssembly is turned off in this browser, so nothing can be computed.");
  }
  // Any browser can compile an empty module, so only a policy can refuse this one.
  await WebAssembly.compile(EMPTY_MODULE).catch((cause: unknown) => {
    throw new Error(
      "This page's content security policy blocks WebAssembly. It needs 'wasm-unsafe-eval' in script-src.",
      { cause },
    );
  });
  try {
    const wasm = await unpack(gzippedBase64);
    amend?.(new Uint8Array(wasm));
    return await WebAssembly.compile(wasm);
  } catch (cause) {
    const missing = missingFeature();
    const reason = missing ? `this browser lacks ${missing}.` : String(cause);
    throw new Error(`The engine could not start: ${reason}`, { cause });
  }
}
