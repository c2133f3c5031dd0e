/** Runs in the page: what is wrong with how a figure's element is laid out, in words. */
export function layoutFaults(element: Element): string[] {
  const faults: string[] = [];
  const root = element.shadowRoot ?? element;
  const outer = element.getBoundingClientRect();
  const seen = (node: Element): boolean =>
    node.checkVisibility() && node.getBoundingClientRect().width > 0;
  const name = (node: Element): string =>
    `${node.localName} “${node.textContent.trim().slice(0, 30)}”`;

  for (const node of root.querySelectorAll(
    ".cells > *, .slider, .extras, .pill, .action, .panel, .message",
  )) {
    const { left, right } = node.getBoundingClientRect();
    if (seen(node) && (left < outer.left - 1 || right > outer.right + 1))
      faults.push(`${name(node)} overflows`);
  }
  for (const node of root.querySelectorAll(".slider .name")) {
    if (node.scrollWidth > node.clientWidth) faults.push(`${name(node)} is cut short`);
  }

  const drawing = [...root.querySelectorAll(".drawing")].find(seen);
  if (!drawing) return ["there is no drawing"];
  const frame = drawing.getBoundingClientRect();
  if (/NaN|undefined|Infinity/.test(drawing.outerHTML))
    faults.push("the drawing holds a non-number");
  const texts = [...drawing.querySelectorAll("text")].filter(
    (text) => seen(text) && text.textContent.trim(),
  );
  const boxes = texts.map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize);
    if (size < 11) faults.push(`${name(text)} is ${size} px`);
    // A line box is taller than its letters.
    const air = Math.max(0, Math.min(0.3 * size, (bottom - top - 0.7 * size) / 2));
    return {
      text,
      left,
      right,
      top: top + air,
      bottom: bottom - air,
      slanted: text.getCTM()?.b !== 0,
    };
  });
  boxes.forEach((a, i) => {
    if (
      a.left < frame.left - 2 ||
      a.right > frame.right + 2 ||
      a.top < frame.top - 2 ||
      a.bottom > frame.bottom + 2
    ) {
      faults.push(`${name(a.text)} leaves the drawing`);
    }
    for (const b of boxes.slice(i + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && !a.slanted && !b.slanted)
        faults.push(`${name(a.text)} overlaps ${name(b.text)}`);
    }
  });
  return faults;
}

/** Waits until a figure has been drawn for its present width. */
export function redrawn(element: Element): Promise<void> {
  return new Promise((done) => {
    const check = (): void => {
      const drawing = element.shadowRoot?.querySelector<SVGSVGElement>(".drawing");
      if (!drawing || Math.abs(drawing.viewBox.baseVal.width - element.clientWidth) <= 1) done();
      else requestAnimationFrame(check);
    };
    check();
  });
}
