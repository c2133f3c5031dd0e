/** The site on a host that rewrites its addresses. */
import sirv from "sirv";
import { expect, resultOf, test } from "./hosts.ts";
import { SITE } from "./support.ts";

test("where a host drops .html, frames and moved links keep their settings", async ({
  page,
  serve,
}) => {
  // As Cloudflare Pages does, it also answers a missing file with the home page.
  const files = sirv(SITE, { dev: true, single: true, ignores: false });
  const origin = await serve((request, response) => {
    const location = request.url.replace(/(index)?\.html(?=\?|$)/, "");
    if (location === request.url) files(request, response);
    else response.writeHead(308, { location }).end();
  });

  await page.goto(`${origin}/embed.html?figure=next-word#prompt=Hello`);
  await expect(page).toHaveURL(`${origin}/embed?figure=next-word#prompt=Hello`);
  await expect(page.getByRole("textbox", { name: "Prompt" })).toHaveValue("Hello");
  await expect(page.getByRole("button", { name: /from huggingface\.co/ })).toBeVisible();

  await page.goto(`${origin}/index.html#figure=next-word`);
  await expect(page).toHaveURL(`${origin}/model#figure=next-word`);
  expect((await resultOf(page.locator("mm-next-word").first())).source).toBe("recorded");
});
