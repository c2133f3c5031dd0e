/** The time from a keystroke in `mm-next-word` to the frame that shows its new bars. */
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator } from "@playwright/test";
import { chromiumOptions } from "../../../scripts/browsers.ts";
import { ms, type BenchServer, type Row } from "../harness.ts";
import { freshPrompts } from "./job.ts";

const TYPED = " and the capital of Peru is";
/** Shorter than a continuation takes, so each key has to interrupt one, as in real typing. */
const PAUSE_MS = 60;

/** Runs in the page: `window.painted` will give the time from the next key to its answer. */
function watchKey(figure, prompt: string): void {
  let pressed: number;
  addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), {
    once: true,
    capture: true,
  });
  window.painted = new Promise((done) => {
    const observer = new MutationObserver(() => {
      const { source, tokens } = figure.result;
      if (source !== "live" || tokens.map(({ text }) => text).join("") !== prompt) return;
      observer.disconnect();
      // A task posted from a frame's callback runs once that frame is painted.
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(figure.shadowRoot.querySelector(".drawing"), everything);
  });
}

async function typeAfter(figure: Locator, start: string): Promise<string> {
  const page = figure.page();
  await figure.getByRole("textbox", { name: "Prompt" }).fill(start);
  await figure.and(page.locator("[status=ready]")).waitFor();
  const times: number[] = [];
  for (const [i, key] of [...TYPED].entries()) {
    await figure.evaluate(watchKey, start + TYPED.slice(0, i + 1));
    await page.keyboard.type(key);
    times.push(await page.evaluate(() => window.painted));
    await sleep(PAUSE_MS);
  }
  times.sort((a, b) => a - b);
  return `${ms(times[times.length >> 1])}; the slowest of ${times.length} keys, ${ms(times.at(-1))}`;
}

export async function* keystrokeRows({ origin }: BenchServer): AsyncGenerator<Row> {
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    await page.addInitScript("globalThis.__name = (value) => value");
    await page.goto(`${origin}/model.html#figure=next-word`);
    const figure = page.locator("mm-next-word").first();
    await figure.getByRole("button", { name: /^Download the model \(/ }).click();
    await figure.getByText("is running on your machine").waitFor();
    const fresh = freshPrompts();
    for (const tokens of [8, 256]) {
      const work = `Keystroke to new bars, after ${tokens} tokens`;
      yield { work, result: await typeAfter(figure, fresh(tokens)) };
    }
  } finally {
    await browser.close();
  }
}
