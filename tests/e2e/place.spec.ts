/** Phrases, links and the history keep the reader's place. returning.spec.ts has the other browsers. */
import { PARTS } from "../../web/article/parts.ts";
import { expect, resultOf, test } from "./hosts.ts";

const wayBack = (page) => page.getByRole("button", { name: "Back to the text" });
const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);

async function expectTop(locator, top) {
  await expect.poll(async () => Math.abs((await topOf(locator)) - top)).toBeLessThan(3);
}

/** Runs in the page: follows every phrase, and its way back if it has one. */
async function followEveryPhrase() {
  const frame = () => new Promise((go) => requestAnimationFrame(go));
  const box = (element) => element.getBoundingClientRect();
  const shows = (element) => box(element).top > -1 && box(element).bottom < innerHeight + 1;
  const found = { together: 0, apart: 0, faults: [] };
  for (const phrase of document.querySelectorAll("a.phrase")) {
    const check = (holds, fault) => holds || found.faults.push(`${phrase.textContent}: ${fault}`);
    const link = new URLSearchParams(phrase.hash.slice(1));
    const id = link.get("at") ?? link.get("figure");
    const figure = document.querySelector(`#${id} > [data-article]`);
    phrase.closest("details")?.setAttribute("open", "");
    phrase.scrollIntoView({ block: "center" });
    const before = box(phrase).top;
    phrase.click();
    await frame().then(frame);
    const back = document.querySelector(".way-back button");
    const stage = figure.shadowRoot.querySelector(".stage");
    const fits = box(figure).height < innerHeight - 52;
    check(shows(fits ? figure : stage), "the figure is not in view");
    found[back ? "apart" : "together"] += 1;
    check(shows(back ?? phrase), "there is neither the sentence nor a way back");
    if (!back) continue;
    const both = [box(figure), box(phrase.closest("p, li, td"))];
    const span =
      Math.max(...both.map((one) => one.bottom)) - Math.min(...both.map((one) => one.top));
    const bar = document.querySelector(".contents");
    const covered = getComputedStyle(bar).position === "sticky" ? box(bar).height : 0;
    check(span > innerHeight - covered, "both would have fitted");
    await new Promise((go) => {
      addEventListener("popstate", go, { once: true });
      back.click();
    });
    check(Math.abs(box(phrase).top - before) < 3, "the way back leads elsewhere");
  }
  return found;
}

for (const part of PARTS)
  test(`every phrase of ${part}.html shows its figure, with its sentence or a way back${part === PARTS[0] ? "" : " @all"}`, async ({
    page,
    site,
  }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${site}/${part}.html#references`);
    await expect(page.locator(".poster")).toHaveCount(0);
    const counts = [];
    for (const [width, height] of [
      [1280, 900],
      [390, 660],
    ]) {
      await page.setViewportSize({ width, height });
      const { faults, ...count } = await page.evaluate(followEveryPhrase);
      expect.soft(faults, `at ${width} px`).toEqual([]);
      counts.push(count);
    }
    expect(counts[0].together).toBeGreaterThan(0);
    expect(counts[1].apart).toBeGreaterThan(0);
  });

test("from #powers, the keyboard goes to SwiGLU's figure and back, as do Back and Forward", async ({
  page,
  site,
}) => {
  await page.goto(`${site}/#powers`);
  const phrase = page.locator('.phrase[href*="store=swiglu"]');
  const figure = page.locator("mm-gate-shape");
  await expect(page.locator(".poster")).toHaveCount(0);
  await phrase.focus();
  const top = await topOf(phrase);
  await page.keyboard.press("Enter");
  await expect(figure).toBeInViewport({ ratio: 1 });
  await expect(wayBack(page)).toBeFocused();
  await page.keyboard.press("Enter");
  await expectTop(phrase, top);
  await expect(phrase).toBeFocused();
  await expect(wayBack(page)).toHaveCount(0);

  await page.goForward();
  await expect(figure).toBeInViewport({ ratio: 1 });
  await expect(wayBack(page)).toBeInViewport();
  await page.goBack();
  await expectTop(phrase, top);
  await expect(figure).toHaveAttribute("store", "swiglu");
});

test("Back steps between pasted links, but undoes no edit, and a fresh link starts afresh", async ({
  page,
  site,
}) => {
  const figure = page.locator("#recall-bars mm-recall-bars");
  const link = (memories) => `${site}/#figure=recall-bars&memories=${memories}`;
  await page.goto(link(9));
  await page.goto(link(20));
  await expect(figure).toHaveAttribute("memories", "20");
  await page.goBack();
  await expect(figure).toHaveAttribute("memories", "9");
  await page.goForward();
  await figure.getByRole("button", { name: "New keys" }).click();
  await page.goBack();
  await expect(page).toHaveURL(/memories=20.*seed=1/);
  await expect(figure).toHaveAttribute("seed", "1");

  await page.goto(`${site}/blank.html`);
  await page.goto(link(9));
  expect((await resultOf(figure)).memories).toBe(9);
  await expect(figure).toHaveAttribute("seed", "0");
  await expect(figure).toBeInViewport({ ratio: 1 });
});

test("without storage, and with late fonts and code, a reload keeps the place and settings", async ({
  page,
  site,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  await page.goto(site);
  const [first, second] = [
    "#picture-recall > mm-picture-recall",
    "#recall-bars mm-recall-bars",
  ].map((one) => page.locator(one));
  for (const name of ["More", "New keys"]) await first.getByRole("button", { name }).click();
  await page.locator("#powers").evaluate((heading) => heading.scrollIntoView());
  await second.getByRole("button", { name: "New keys" }).click();
  await expect(page).toHaveURL(/figure=recall-bars.*seed=1/);
  const top = await topOf(second);

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/KaTeX|\/code\//, (route) => released.then(() => route.continue()));
  // The second reload comes before the figures could take their settings.
  for (let i = 0; i < 2; i += 1) await page.reload({ waitUntil: "domcontentloaded" });
  release();
  await resultOf(second);
  await expectTop(second, top);
  for (const figure of [first, second]) await expect(figure).toHaveAttribute("seed", "1");
});

test("the gallery keeps its place and settings too, and follows a theme chosen in another tab", async ({
  page,
  context,
  site,
}) => {
  await page.goto(`${site}/gallery.html`);
  const figure = page.locator("mm-recall-bars");
  await figure.getByRole("button", { name: "New keys" }).click();
  const top = await topOf(figure);
  await page.reload();
  await expect(page.locator("#recall-bars .snippet")).toContainText('seed="1"');
  await expectTop(figure, top);

  const other = await context.newPage();
  await other.goto(`${site}/key-lab.html`);
  await other.getByRole("button", { name: "Dark theme" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 24, 28)");
});
