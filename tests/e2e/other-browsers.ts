/** Firefox and WebKit, each behind the same few methods. `dark` sets the system's theme. */
import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { chromium, expect, firefox } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.ts";
import { findProgram } from "../../scripts/shell.ts";
import { atTheEnd, listen } from "./support.ts";

const VIEWPORT = { width: 1000, height: 900 };

function findMiniBrowser() {
  const folders = existsSync("/usr/lib") ? readdirSync("/usr/lib") : [];
  return folders
    .flatMap((folder) =>
      ["4.1", "4.0"].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`),
    )
    .find((path) => existsSync(path));
}

async function drive(browser, colorScheme) {
  const page = await browser.newPage({ viewport: VIEWPORT, colorScheme });
  return {
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    back: () => page.evaluate(() => void setTimeout(() => history.back())),
    evaluate: (work, argument) => page.evaluate(work, argument),
    close: () => browser.close(),
  };
}

async function openChromium(_path, { dark = false } = {}) {
  return drive(await chromium.launch(chromiumOptions()), dark ? "dark" : "light");
}

async function openFirefox(executablePath, { dark = false } = {}) {
  const firefoxUserPrefs = { "ui.systemUsesDarkTheme": Number(dark) };
  const options = { channel: "moz-firefox", executablePath, args: [], firefoxUserPrefs };
  return drive(await firefox.launch(options), null);
}

/** Playwright drives only its own build of WebKit, so the system's is driven over WebDriver. */
async function openWebKit(binary, { dark = false } = {}) {
  const { origin, close: freePort } = await listen(() => {});
  freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${new URL(origin).port}`], {
    stdio: "ignore",
    detached: true,
    // Safari can share memory, but WebKitGTK must be told to.
    env: {
      ...process.env,
      GTK_THEME: dark ? "Adwaita:dark" : "Adwaita",
      JSC_useSharedArrayBuffer: "1",
    },
  });
  const stopDriver = () => process.kill(-driver.pid);
  async function send(method, path, body) {
    const response = await fetch(origin + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  try {
    await expect(() => send("GET", "/status")).toPass({ timeout: 30_000 });
    const alwaysMatch = {
      "webkitgtk:browserOptions": { binary, args: ["--automation"] },
      timeouts: { script: 240_000 },
    };
    session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    stopDriver();
    throw error;
  }
  return {
    goto: (url) => send("POST", `${session}/url`, { url }),
    reload: () => send("POST", `${session}/refresh`, {}),
    back: () => send("POST", `${session}/back`, {}),
    evaluate: (work, argument) =>
      send("POST", `${session}/execute/sync`, {
        script: `return (${work})(arguments[0])`,
        args: [argument ?? null],
      }),
    close: () => send("DELETE", session).finally(stopDriver),
  };
}

const running = new Map();

/** A start takes seconds, so tests share one browser of a kind. Closing it only empties its page. */
export async function borrow(open, path) {
  if (!running.has(path)) {
    running.set(path, await open(path));
    atTheEnd.push(running.get(path).close);
  }
  const browser = running.get(path);
  return { ...browser, close: () => browser.goto("about:blank") };
}

export const OTHER_BROWSERS = [
  {
    name: "Firefox",
    packages: "firefox-esr",
    path: findProgram("firefox-esr") ?? findProgram("firefox"),
    open: openFirefox,
  },
  {
    name: "WebKit",
    packages: "webkit2gtk-driver xvfb xauth",
    path: findProgram("WebKitWebDriver") && findProgram("xvfb-run") && findMiniBrowser(),
    open: openWebKit,
  },
];

export const ALL_BROWSERS = [
  { name: "Chromium", packages: "chromium", path: "chromium", open: openChromium },
  ...OTHER_BROWSERS,
];
