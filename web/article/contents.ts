/** Keeps the contents in step with the reader's place, and out of the way. */

/** A chapter is the current one once its top has passed this share of the window. */
const READING_LINE = 0.4;

export function followContents(): void {
  const fold = document.querySelector<HTMLDetailsElement>(".contents details");
  const here = fold?.querySelector(".here");
  if (!fold || !here) return;
  const opening = here.textContent;
  const links = [...fold.querySelectorAll<HTMLAnchorElement>("ol a")];
  const chapters = links.map(({ hash }) => document.getElementById(hash.slice(1))?.parentElement);

  const follow = (): void => {
    const line = READING_LINE * innerHeight;
    const place = chapters.findLastIndex((one) => one && one.getBoundingClientRect().top < line);
    links.forEach((link, i) => (link.ariaCurrent = i === place ? "location" : null));
    const words = place < 0 ? opening : `${place + 1}. ${links[place].textContent}`;
    if (here.textContent !== words) here.textContent = words;
  };
  addEventListener("scroll", follow, { passive: true });
  if (scrollY > 0) follow();

  document.addEventListener("click", ({ target }) => {
    if (!fold.contains(target as Node) || (target as Element).closest("a")) fold.open = false;
  });
  fold.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !fold.contains(relatedTarget as Node)) fold.open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !fold.open) return;
    fold.open = false;
    fold.querySelector("summary")?.focus({ preventScroll: true });
  });
}
