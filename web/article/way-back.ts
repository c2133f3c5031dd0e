/** The button above a figure that returns to the phrase which led there. */
const holder = Object.assign(document.createElement("div"), { className: "way-back" });
const button = holder.appendChild(document.createElement("button"));
Object.assign(button, { type: "button", textContent: "Back to the text" });
button.addEventListener("click", () => {
  // A second press, while the browser is still on its way, would go back too far.
  withdrawWayBack();
  history.back();
});

/** On a narrow screen the two share the top line, for as long as the figure is in view. */
const contents = document.querySelector(".contents");
const sight = new IntersectionObserver((entries) =>
  contents?.classList.toggle("shortened", entries.at(-1)?.isIntersecting),
);

export function offerWayBack(figure: Element, phrase: Element): HTMLElement {
  const below = phrase.getBoundingClientRect().top > figure.getBoundingClientRect().top;
  button.className = below ? "down" : "up";
  figure.before(holder);
  sight.disconnect();
  sight.observe(figure);
  return button;
}

export function withdrawWayBack(): void {
  holder.remove();
  sight.disconnect();
  contents?.classList.remove("shortened");
}
