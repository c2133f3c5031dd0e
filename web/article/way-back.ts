/** The button above a figure that returns to the phrase which led there. */
const holder = Object.assign(document.createElement("div"), { className: "way-back" });
const button = holder.appendChild(document.createElement("button"));
Object.assign(button, { type: "button", textContent: "Back to the text" });
button.addEventListener("click", () => {
  // A second press, while the browser is still on its way, would go back too far.
  withdrawWayBack();
  history.back();
});

/** On a narrow screen the two share the top line. */
const contents = document.querySelector(".contents");

export function offerWayBack(figure: Element, phrase: Element): HTMLElement {
  const below = phrase.getBoundingClientRect().top > figure.getBoundingClientRect().top;
  button.className = below ? "down" : "up";
  figure.before(holder);
  contents?.classList.add("shortened");
  return button;
}

export function withdrawWayBack(): void {
  holder.remove();
  contents?.classList.remove("shortened");
}
