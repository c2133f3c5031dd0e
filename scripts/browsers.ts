/** Finds or installs the browsers that the tests and benchmarks drive. */
import { existsSync } from "node:fs";
import { chromium, type LaunchOptions } from "@playwright/test";
import { aptInstall } from "./install.ts";
import { findProgram, run, say } from "./shell.ts";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** MM_CHROMIUM overrides the search. */
function findChromium(): string | undefined {
  return (
    process.env.MM_CHROMIUM ??
    findProgram("chromium") ??
    findProgram("chromium-browser") ??
    findProgram("google-chrome") ??
    [MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path))
  );
}

/** Options for `chromium.launch`. */
export function chromiumOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] };
}

/**
 * The same, with Chromium's headless shell if it is installed. It runs pages as the whole browser
 * does, but builds no window and toolbar around each, which is half the cost of a short test.
 */
export function lightChromiumOptions(): LaunchOptions {
  const shell = process.env.MM_CHROMIUM ? undefined : findProgram("chromium-headless-shell");
  return { ...chromiumOptions(), ...(shell && { executablePath: shell }) };
}

export function ensureChromium(): void {
  if (findChromium()) return;
  if (findProgram("apt-get") && process.getuid?.() === 0) {
    aptInstall(["chromium", "chromium-headless-shell", "fonts-liberation"], "");
  } else {
    say("Downloading Chromium with Playwright (once)");
    run("npx", ["playwright", "install", "chromium"]);
  }
}
