/** The markup of gallery.html, made from the figures' definitions at build time. */
import type { Figure } from "../kit/figure/figure.ts";
import { escapeMarkup, scriptCode } from "../kit/figure/links.ts";
import { attributeName, readValues } from "../kit/figure/params.ts";

const FOLDER = "/matrix-memory/";

function code(text: string): string {
  return `<code>${escapeMarkup(text)}</code>`;
}

function table(headers: string[], rows: string[][]): string {
  const head = headers.map((header) => `<th scope="col">${header}</th>`).join("");
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`);
  return `<table><thead><tr>${head}</tr></thead><tbody>${body.join("\n")}</tbody></table>`;
}

function attributes(figure: Figure): string {
  const rows = Object.entries(figure.params).map(([name, param]) => [
    code(attributeName(name)),
    `${escapeMarkup(param.about ?? param.label)}<small>${escapeMarkup(param.accepts)}</small>`,
    code(param.format(param.initial)).replaceAll(",", ",<wbr>"),
  ]);
  if (figure.run ?? figure.play) {
    rows.push([
      code("autorun"),
      "Starts without a press<small>true or false</small>",
      code("false"),
    ]);
  }
  return rows.length > 0 ? table(["Attribute", "Meaning", "Default"], rows) : "";
}

function section(figure: Figure): string {
  const { name, title, fields } = figure;
  const { values } = readValues(figure, () => null);
  const results = Object.entries(fields).map(([field, about]) => [
    code(field),
    escapeMarkup(about),
  ]);
  return `<section id="${name}">
<h2>${escapeMarkup(title)} <a href="#${name}">${code(`<mm-${name}>`)}</a></h2>
<mm-${name}></mm-${name}>
<div class="snippet">
<pre><code>${escapeMarkup(scriptCode(figure, values, FOLDER))}</code></pre>
<button type="button" aria-live="polite" hidden>Copy code</button>
${figure.input ? `<p class="left-out" role="status" data-noun="${figure.input.noun}" data-param="${attributeName(figure.input.param)}"></p>` : ""}
</div>
${attributes(figure)}
<details><summary>What a script can read</summary>
${table(["Field of <code>result</code>", "Meaning"], results)}
<p hidden>The columns of <code>toCSV()</code> are <code class="columns"></code>.</p>
</details>
</section>`;
}

/** The page's body. The site's own template goes around it. */
export function galleryBody(figures: readonly Figure[]): string {
  const index = figures.map(({ name }) => `<li><a href="#${name}">${name}</a></li>`);
  return `<link rel="stylesheet" href="gallery.css">
<script src="matrix-memory.js" defer></script>
<script src="gallery.js" defer></script>
<div class="gallery">
<p>Put the files on your site with ${code("matrix-memory copy DIR")}, set a figure up the way you
want it, and copy the code under it. For an iframe or a picture, use the figure's ⋯ menu.</p>
<label>Where the files will live <input id="folder" type="text" value="${FOLDER}" spellcheck="false"></label>
<label><input id="loader" type="checkbox"> Fetch only the figures on my page <small>A third of the download for one figure. It needs the folder ${code("code/")} beside the script.</small></label>
<noscript><p>The gallery has no still pictures, but <a href="index.html">the article</a> has.</p></noscript>
<nav aria-label="Figures"><ul>${index.join("")}</ul></nav>
${figures.map(section).join("\n")}
</div>`;
}
