import { defineConfig } from "@playwright/test";
import { lightChromiumOptions } from "../../scripts/browsers.ts";

const INSTALLED = "**/installed.spec.ts";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../../build/test-results",
  snapshotPathTemplate: "{testDir}/snapshots/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // A page keeps two cores so busy that a second beside it gains little. Installing the package
  // is mostly a build on one core, so that runs alongside.
  workers: 2,
  projects: [
    { name: "package", testMatch: INSTALLED, workers: 1 },
    { name: "pages", testIgnore: INSTALLED, workers: 1 },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: lightChromiumOptions(), viewport: { width: 1280, height: 900 } },
});
