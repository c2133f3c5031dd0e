import { defineConfig } from "@playwright/test";
import { lightChromiumOptions } from "../../scripts/browsers.ts";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../../build/test-results",
  snapshotPathTemplate: "{testDir}/snapshots/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // The engine in each page already uses every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: lightChromiumOptions(), viewport: { width: 1280, height: 900 } },
});
