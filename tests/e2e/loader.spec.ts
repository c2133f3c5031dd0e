/** matrix-memory-loader.js fetches only the figures on its page. */
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { bytesOf } from "../first-figure.ts";
import { BARS, expect, policy, ratioInNode, resultOf, test } from "./hosts.ts";
import { SITE } from "./support.ts";

const loader = (folder) => `<script src="${folder}/matrix-memory-loader.js" defer></script>`;

async function expectBarsToWork(page) {
  expect((await resultOf(page.locator("mm-recall-bars"))).ratio).toBe(await ratioInNode());
}

function filesAsked(page, site) {
  const paths = [];
  page.on("request", (request) => {
    if (request.url().startsWith(site)) paths.push(new URL(request.url()).pathname);
  });
  return paths;
}

test("one figure costs 170 KB from another origin, and one that is added later brings its own code", async ({
  page,
  host,
  site,
}) => {
  const asked = filesAsked(page, site);
  // Each snippet has its own script tag.
  await page.goto(
    await host(loader(site).repeat(2) + BARS + "<mm-other></mm-other>", { scripts: 0 }),
  );
  await expectBarsToWork(page);
  const pieces = asked.filter((path) => path.startsWith("/code/"));
  expect(new Set(pieces).size).toBe(pieces.length);
  expect(bytesOf(SITE, [...new Set(asked)])).toBeLessThanOrEqual(170_000);

  await page.evaluate(() =>
    document.body.insertAdjacentHTML(
      "afterbegin",
      "<div><mm-superposition></mm-superposition></div>",
    ),
  );
  const later = page.locator("mm-superposition");
  expect((await resultOf(later)).recalled).toBeGreaterThan(0.5);
  await expect(later.locator(".caption a")).toHaveAttribute(
    "href",
    new RegExp(`^${site}/trained-keys.html#figure=superposition&`),
  );
});

test("it works from file://, under the strictest policy, and beside matrix-memory.js", async ({
  page,
  host,
  site,
}) => {
  const post = test.info().outputPath("post.html");
  writeFileSync(post, `<!doctype html>${loader(pathToFileURL(SITE).href)}${BARS}`);
  const headers = policy(site, { extra: "require-trusted-types-for 'script'" });
  const whole = `<script src="${site}/matrix-memory.js" defer></script>`;
  for (const address of [
    pathToFileURL(post).href,
    await host(loader(site) + BARS, { scripts: 0, headers }),
    await host(loader(site) + whole + BARS, { scripts: 0 }),
  ]) {
    await page.goto(address);
    await expectBarsToWork(page);
  }

  const asked = filesAsked(page, site);
  await page.goto(await host(loader(site) + BARS));
  await expectBarsToWork(page);
  expect(asked.toSorted()).toEqual(["/matrix-memory-loader.js", "/matrix-memory.js"]);
});

test("a figure whose code or engine is cut off says so, shows its children, and can try again", async ({
  page,
  host,
  site,
}) => {
  const pieces = ["recall-bars", "engine-sweep"];
  for (const piece of pieces) await page.route(`**/code/${piece}-*`, (route) => route.abort());
  const body = loader(site) + BARS.replace("</", "<p>A picture</p></");
  await page.goto(await host(body, { scripts: 0 }));
  const figure = page.locator("mm-recall-bars");
  for (const piece of pieces) {
    await expect(figure.getByRole("alert")).toContainText(`Could not load code/${piece}-`);
    await expect(figure).toHaveAttribute("status", "error");
    await expect(figure.getByText("A picture")).toBeVisible();
    await page.unroute(`**/code/${piece}-*`);
    await figure.getByRole("button", { name: "Try again" }).click();
  }
  await expectBarsToWork(page);
  await expect(figure.getByText("Try again")).toHaveCount(0);
});
