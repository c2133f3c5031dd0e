import { defineConfig } from "@playwright/test";
import { lightChromiumOptions } from "../../scripts/browsers.ts";

const INSTALLED = "**/installed.spec.ts";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../../build/test-results",
  snapshotPathTemplate: "{testDir}/snapshots/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // One page leaves a third of two cores idle, and a second takes that up. Installing the package
  // is the longest test, so it starts first.
  workers: 2,
  projects: [
    { name: "package", testMatch: INSTALLED },
    { name: "pages", testIgnore: INSTALLED },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: lightChromiumOptions(), viewport: { width: 1280, height: 900 } },
});
