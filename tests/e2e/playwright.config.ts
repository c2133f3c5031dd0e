import { defineConfig } from "@playwright/test";
import { lightChromiumOptions } from "../../scripts/browsers.ts";

const LONGEST = ["**/installed.spec.ts", "**/article.spec.ts", "**/returning.spec.ts"];

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../../build/test-results",
  snapshotPathTemplate: "{testDir}/snapshots/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // One page leaves a third of two cores idle, and a second takes that up. The longest files start
  // first, so that neither worker is left with one at the end.
  workers: 2,
  projects: [
    { name: "longest", testMatch: LONGEST },
    { name: "pages", testIgnore: LONGEST },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: lightChromiumOptions(), viewport: { width: 1280, height: 900 } },
});
