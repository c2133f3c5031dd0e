/** The figures, on a site whose model/ holds another model: a tiny GPT-2 of three layers. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/shell.ts";
import { writeFamily } from "../unit/tiny-families.ts";
import { expect, resultOf, test } from "./hosts.ts";

test("every figure runs on it, within its layers, and says whose run it shows", async ({
  page,
  serve,
  serveFolder,
}) => {
  const scratch = mkdtempSync(join(tmpdir(), "matrix-memory-"));
  const command = (...args) =>
    execFileSync(process.execPath, [join(ROOT, "dist/lib/cli.js"), ...args], {
      env: { ...process.env, XDG_CACHE_HOME: scratch },
      stdio: "ignore",
    });
  command("model", "--from", writeFamily("gpt2", join(scratch, "tiny-gpt2")));
  command("copy", join(scratch, "site"), "--model");
  const setHeaders = (response) => response.setHeader("access-control-allow-origin", "*");
  const site = await serveFolder(join(scratch, "site"), "", { setHeaders });
  const blog = await serve((_request, response) =>
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" })
      .end(`<!doctype html><title>A blog</title><script src="${site}/matrix-memory.js"></script>
      <mm-fact-trace sentence="a {} is" subject="cat" other="dog"></mm-fact-trace>
      <mm-next-word></mm-next-word><mm-fact-units></mm-fact-units><mm-layer-fill></mm-layer-fill>
      <mm-lens></mm-lens><mm-head-recall></mm-head-recall>
      <mm-fact-edit sentence="a {} is" subject="cat" answer="x"></mm-fact-edit>`),
  );
  await page.goto(blog);
  const trace = page.locator("mm-fact-trace");
  await trace.getByRole("button", { name: /^Download/ }).click();

  for (const name of [
    "fact-trace",
    "next-word",
    "fact-units",
    "fact-edit",
    "lens",
    "head-recall",
  ]) {
    const figure = page.locator(`mm-${name}`);
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator(".drawing")).toContainText("Live run of tiny-gpt2");
    expect((await resultOf(figure)).source).toBe("live");
    await expect(figure.locator(".caption")).toContainText("tiny-gpt2");
  }
  await expect(trace.locator(".drawing")).toContainText("The heads of layer 2");
  await expect(trace.getByRole("slider")).toHaveAttribute("max", "2");
  expect((await resultOf(page.locator("mm-fact-edit"))).layer).toBeLessThan(3);
  const fill = page.locator("mm-layer-fill");
  await fill.scrollIntoViewIfNeeded();
  await expect(fill.locator(".drawing")).toContainText("Recorded run of SmolLM2-135M");
  rmSync(scratch, { recursive: true });
});
