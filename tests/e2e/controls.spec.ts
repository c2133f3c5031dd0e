/** Any slider's number can be typed, and controls of every kind line up. */
import { loadFigures } from "../../scripts/site/figures.ts";
import { attributeName } from "../../web/kit/figure/params.ts";
import { expect, resultOf, test } from "./support.ts";

const figures = await loadFigures();
const numberOf = (figure, label) => figure.getByRole("textbox", { name: `Type ${label}` });

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** Runs in the page: every figure, unfolded, and far enough down that none computes. */
function showAll(names) {
  const main = document.querySelector("main");
  main.style.paddingTop = "3000px";
  main.innerHTML = names.map((name) => `<mm-${name}></mm-${name}>`).join("");
  for (const figure of main.children) figure.shadowRoot.querySelector(".more")?.click();
}

test.describe("in every figure", () => {
  test.beforeEach(async ({ page, site }) => {
    await page.goto(`${site}/blank.html`);
    await page.evaluate(
      showAll,
      figures.map(({ name }) => name),
    );
  });

  test("each slider takes a typed number", async ({ page }) => {
    const wanted = figures.flatMap(({ name, params }) =>
      Object.entries(params).flatMap(([key, { control, label, place, initial }]) => {
        if (control.kind !== "slider" || place === "none") return [];
        const value = control.stops.find((stop, i) => i > 0 && stop !== initial);
        const text = control.show(value).endsWith("%") ? `${100 * value}` : `${value}`;
        return { name, attribute: attributeName(key), label, text, value };
      }),
    );
    const faults = await page.evaluate((wanted) => {
      return wanted.flatMap(({ name, attribute, label, text, value }) => {
        const figure = document.querySelector(`mm-${name}`);
        const field = figure.shadowRoot.querySelector(`[aria-label="Type ${label}"]`);
        if (!field) return `${name}: ${label} has no field`;
        if (field.disabled) return [];
        field.value = text;
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        const taken = Number(figure.getAttribute(attribute));
        return Math.abs(taken - value) < 1e-9 ? [] : `${name}: ${label} is ${taken}, not ${value}`;
      });
    }, wanted);
    expect(wanted.length).toBeGreaterThan(60);
    expect(faults).toEqual([]);
  });

  test("the controls of a row share a baseline, and the menu needs no row of its own", async ({
    page,
  }) => {
    const faults = await page.locator("main > *").evaluateAll((all) =>
      all.flatMap(({ shadowRoot, localName }) => {
        const words = ".pill, .action, .more, .lead, .slider .name, .switch span";
        const feet = [...shadowRoot.querySelectorAll(`.controls :is(${words})`)]
          .filter((one) => one.checkVisibility())
          .map((one) => {
            const range = new Range();
            const texts = [...one.childNodes].filter((n) => n.nodeType === 3 && n.data.trim());
            range.selectNode(texts[0]);
            return range.getClientRects()[0].bottom;
          });
        const askew = feet.some((a) => feet.some((b) => a - b > 1.1 && a - b < 24));
        const [controls, menu] = [".controls", ".extras"].map((one) =>
          shadowRoot.querySelector(one).getBoundingClientRect(),
        );
        return [askew && "is askew", menu.top > controls.top + 8 && "has a stray menu"]
          .filter(Boolean)
          .map((fault) => `${localName} ${fault}`);
      }),
    );
    expect(faults).toEqual([]);
  });
});

test("65 memories and a context of 128,000 can be typed", async ({ openFigure }) => {
  const pictures = await openFigure("picture-recall");
  await enter(numberOf(pictures, "Memories"), "65");
  expect((await resultOf(pictures)).memories).toBe(65);

  const accuracy = await openFigure("accuracy");
  const context = numberOf(accuracy, "Your context");
  await context.fill("128k");
  await context.blur();
  await expect(accuracy).toHaveAttribute("context", "128000");
  await expect(context).toHaveValue("128,000");
  await accuracy.evaluate((element) => element.setAttribute("context", "1048576"));
  await expect(context).toHaveValue("1.05 million");
  await context.focus();
  await expect(context).toHaveValue("1,048,576");
  await context.blur();
  await expect(accuracy).toHaveAttribute("context", "1048576");
});

test("a number that cannot be taken is refused with the reason", async ({ openFigure }) => {
  const figure = await openFigure("recall-bars");
  const dim = numberOf(figure, "Key dimension");
  for (const text of ["257", "6.5", "<b>wide</b>"]) {
    await enter(dim, text);
    await expect(figure.getByRole("alert")).toHaveText(
      `Key dimension d takes a whole number from 2 to 256, not “${text}”.`,
    );
    await expect(figure).not.toHaveAttribute("dim");
  }
  await dim.press("Escape");
  await expect(dim).toHaveValue("64");
  await enter(dim, "65");
  await expect(figure.getByRole("alert")).toHaveCount(0);

  const units = await openFigure("fact-units");
  await enter(numberOf(units, "Silenced"), "7");
  await expect(units.getByRole("alert")).toHaveText("Silenced cannot be 7 here. Try 5 or 10.");
  await numberOf(units, "Silenced").blur();
  await expect(numberOf(units, "Silenced")).toHaveValue("0");
  await expect(units).not.toHaveAttribute("silence");
});

test("a guess can be typed, and an exact one is right", async ({ page, site }) => {
  await page.goto(`${site}/#one-pair-then-several`);
  const card = page.locator("#predict-sixty-degrees");
  const [guess, verdict] = [card.getByRole("textbox"), card.locator(".verdict")];
  await enter(guess, "2");
  await expect(verdict).toHaveText("The line runs from 0 to 1, and “2” is not on it.");
  await enter(guess, "0,5");
  await expect(verdict).toHaveText(/^Right\./);
  await page.emulateMedia({ media: "print" });
  for (const part of [verdict, card.locator(".yours")]) await expect(part).toBeVisible();
});
