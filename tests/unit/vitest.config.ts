import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  cacheDir: "build/vitest",
  test: {
    include: ["tests/unit/**/*.test.ts"],
    tags: [{ name: "all", description: "The second tier, which is slow" }],
    maxWorkers: "100%",
    maxConcurrency: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
