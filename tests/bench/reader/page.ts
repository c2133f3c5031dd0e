/** What the reader's benchmark runs in the page. */

/** Moves a figure's dimension, and times the first dot, which follows the lines. */
export async function timeFirstPoint(element) {
  const times = [];
  for (const dim of [61, 62, 63, 65, 66]) {
    const start = performance.now();
    element.setAttribute("dim", dim);
    const words = element.shadowRoot.querySelector(".description");
    const measured = new RegExp(`^With ${dim}-dimensional keys, measured up to [1-9]`);
    while (!measured.test(words.textContent)) await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[2];
}

export function untilReady(element) {
  return new Promise((done, fail) => {
    const check = () => {
      if (element.status === "ready") done();
      else if (element.status === "error") fail(new Error(`${element.localName} failed`));
      else return;
      observer.disconnect();
    };
    const observer = new MutationObserver(check);
    observer.observe(element, { attributeFilter: ["status"] });
    check();
  });
}

export function watchTasks() {
  window.tasks = [];
  new PerformanceObserver((list) => {
    window.tasks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask", buffered: true });
}

/** Moves a figure's first handle, slider or prompt, and times each move until a new drawing is painted. */
export async function timeMoves(element, moves) {
  const root = element.shadowRoot;
  const control =
    root.querySelector(".handle") ??
    root.querySelector("input[type=range]:enabled, .field textarea");
  if (!control) return [];
  const way = control.valueAsNumber > control.max / 2 ? -1 : 1;
  const times = [];
  for (let move = 0; move < moves; move++) {
    let observer;
    const changed = new Promise((done) => {
      observer = new MutationObserver(done);
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(root.querySelector(".drawing"), everything);
    });
    const before = element.cloneNode().outerHTML;
    const start = performance.now();
    if (control.type === "range") {
      control.valueAsNumber += way;
      control.dispatchEvent(new Event("input"));
    } else if (control.type === "textarea") {
      // Without the model, this goes between a recording and a prompt that has none.
      control.value = move % 2 ? control.value.slice(0, -1) : `${control.value}?`;
      control.dispatchEvent(new Event("input"));
    } else {
      control.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    }
    if (element.cloneNode().outerHTML === before) break;
    await changed;
    observer.disconnect();
    // A task posted from a frame's callback runs once that frame is painted.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}
