/** Formulas fit a small phone, and whatever scrolls sideways shows it. Neither needs a script. */
import { PAGES } from "../built-pages.ts";
import { expect, test } from "./support.ts";

const SCROLLERS = [".katex-display", ".table", ".chapter > pre"];
/** So narrow that blocks of every kind scroll. */
const NARROWEST = 260;

test.use({ javaScriptEnabled: false });

async function openUnfolded(page, site, name, width) {
  await page.setViewportSize({ width, height: 800 });
  await page.goto(`${site}/${name}.html`);
  await page.evaluate(async () => {
    for (const fold of document.querySelectorAll("details.derivation")) fold.open = true;
    // Laying the page out asks for the folds' fonts.
    document.body.getBoundingClientRect();
    await document.fonts.ready;
  });
}

/** Runs in the page: the formulas with a part outside the block that holds them. */
function cutOff(formulas) {
  const isCut = (formula) => {
    const room =
      formula.closest(".katex-display, .table") ?? formula.closest("p, li, summary, figcaption");
    const { left, right } = room.getBoundingClientRect();
    return [...formula.querySelectorAll(".base")]
      .map((part) => part.getBoundingClientRect())
      .some((part) => part.left < left - 1 || part.right > right + 1);
  };
  return formulas.filter(isCut).map((formula) => formula.querySelector("math").textContent);
}

test("every formula fits 360 px, and takes one line on a desktop", async ({ page, site }) => {
  let seen = 0;
  for (const name of PAGES) {
    await openUnfolded(page, site, name, 360);
    seen += await page.locator(".katex").count();
    expect.soft(await page.locator(".katex").evaluateAll(cutOff), name).toEqual([]);
    const scrolling = await page
      .locator(".katex-display, .table")
      .evaluateAll((blocks) =>
        blocks.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent),
      );
    expect.soft(scrolling, name).toEqual([]);

    await page.setViewportSize({ width: 1280, height: 800 });
    const broken = await page.locator(".katex-display").evaluateAll((displays) =>
      displays
        .filter((display) => {
          const parts = [...display.querySelectorAll(".base")].map((part) =>
            part.getBoundingClientRect(),
          );
          return parts.some((part, i) => i > 0 && part.left < parts[i - 1].left);
        })
        .map((display) => display.textContent),
    );
    expect.soft(broken, name).toEqual([]);
  }
  expect(seen).toBeGreaterThan(0);
});

/** The edges of a block that differ from its middle, along its top, where there is no text. */
async function markedEdges(block) {
  const { x, y, width } = await block.boundingBox();
  const patch = (left) =>
    block
      .page()
      .screenshot({ clip: { x: Math.round(left), y: Math.ceil(y) + 2, width: 4, height: 1 } });
  const middle = await patch(x + width / 2);
  const edges = [];
  if (!middle.equals(await patch(x + 1))) edges.push("left");
  if (!middle.equals(await patch(x + width - 5))) edges.push("right");
  return edges;
}

async function checkEdges(block, kind) {
  const page = block.page();
  for (const [width, scrolled, edges] of [
    [NARROWEST, 0, ["right"]],
    [NARROWEST, 1e4, ["left"]],
    [1280, 0, []],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await block.evaluate((one, scrolled) => {
      one.scrollIntoView({ block: "center" });
      one.scrollLeft = scrolled;
    }, scrolled);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect.soft(await markedEdges(block), `${kind}, ${colorScheme}`).toEqual(edges);
    }
  }
  await page.setViewportSize({ width: NARROWEST, height: 800 });
}

test("each kind of block marks the edges with more beyond them @all", async ({ page, site }) => {
  const unseen = new Set(SCROLLERS);
  for (const name of PAGES) {
    await openUnfolded(page, site, name, NARROWEST);
    for (const kind of unseen) {
      const index = await page
        .locator(kind)
        .evaluateAll((blocks) => blocks.findIndex((one) => one.scrollWidth - one.clientWidth > 40));
      if (index < 0) continue;
      unseen.delete(kind);
      await checkEdges(page.locator(kind).nth(index), kind);
    }
  }
  expect([...unseen]).toEqual([]);
});
