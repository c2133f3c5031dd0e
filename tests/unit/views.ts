/** Every view of every figure, with what it draws and what its exports say. */
import { results } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { draw } from "../../web/kit/figure/drawing.ts";
import { attributeName, readValues, writeValues } from "../../web/kit/figure/params.ts";
import { annotatedTable, settingsInWords } from "../../web/kit/host/provenance.ts";
import { elementsOf, PAGES } from "../built-pages.ts";
import { figures } from "./figures.ts";

export const WIDE = 984;
export const NARROW = 358;

/** The settings that choose among a figure's drawings. */
const VIEW_PARAMS = ["show", "view", "chart"];

const placed = PAGES.flatMap(elementsOf)
  .map(({ node }) => node)
  .filter(({ tagName }) => tagName.startsWith("mm-"));

const runs = new Map();

/** A computation's results, made only as far as they are asked for. */
function runOf(figure, values, input) {
  const { run = "off" } = values;
  const matters = Object.entries(values).filter(([name]) => !figure.params[name].drawOnly);
  const key = JSON.stringify([figure.name, matters, run, input?.file?.name ?? input?.file]);
  if (runs.has(key)) return runs.get(key);
  const context = { input, running: run === "on", reset: run === "reset", progress() {} };
  const steps = results(figure.compute(openEngine(), values, context));
  const found = [];
  const upTo = async (index) => {
    for (let step; found.length <= index && !(step = await steps.next()).done;)
      found.push(step.value);
    return { data: found[Math.min(index, found.length - 1)], last: index >= found.length };
  };
  runs.set(key, upTo);
  return upTo;
}

/** A template as text. It is many times quicker than rendering it. */
function flattened(part) {
  if (Array.isArray(part)) return part.map(flattened).join("");
  if (typeof part === "number") return part.toFixed(3);
  if (!part?.strings) return typeof part === "string" ? part : "";
  return part.strings.reduce((all, text, i) => all + text + flattened(part.values[i]), "");
}

export class View {
  constructor(figure, changes = {}, input = undefined) {
    const attributes = writeValues(figure, changes);
    this.figure = figure;
    this.input = input;
    this.values = readValues(figure, (name) => attributes[name]).values;
    const usual = writeValues(figure, readValues(figure, () => null).values);
    const moved = Object.entries(writeValues(figure, this.values)).filter(
      ([name, text]) => text !== usual[name],
    );
    this.name = `${figure.name}?${moved.map((pair) => pair.join("=")).join("&")}`;
  }

  with(changes, input = this.input) {
    return new View(this.figure, { ...this.values, ...changes }, input);
  }

  /** Takes the computation to this result, or to its end. */
  async reach(index = Infinity) {
    this.run ??= runOf(this.figure, this.values, this.input);
    return Object.assign(this, await this.run(index));
  }

  /** Its marks and its readings. */
  drawing(width) {
    const { picture, readings } = draw(this.figure, this.data, this.values, width);
    return {
      marks: flattened(picture.values.at(-1)),
      readings: readings.map(({ text }) => text),
    };
  }

  picture(...widths) {
    return JSON.stringify(widths.map((width) => this.drawing(width)));
  }

  /** What is written on it, less its axes. */
  words(width) {
    const { marks, readings } = this.drawing(width);
    const bare = marks.replace(/<g text-anchor="\w+" fill=[^>]* font-size="12">.*?<\/g>/gs, "");
    const labels = [...bare.matchAll(/<text .*?>(.*?)<\/text>/gs)];
    return [...labels.map(([, text]) => text.replace(/<.*?>/gs, "")), ...readings];
  }

  table() {
    return this.figure.table(this.data, this.values);
  }

  about(width = WIDE) {
    const { figure, data, values } = this;
    return { figure, data, values, partial: false, narrow: width === NARROW };
  }

  /** The title, the words under a picture, and the CSV's cells for each setting. */
  caption(width = WIDE) {
    const { columns, rows } = annotatedTable({ columns: [], rows: [[]] }, this.about(width));
    const cells = Object.fromEntries(columns.map((name, i) => [name, rows[0][i]]));
    const stated = (name) => {
      const column = `setting_${attributeName(name).replaceAll("-", "_")}`;
      return cells[column] ?? cells[`${column}_x`] ?? null;
    };
    return { title: cells.figure_title, words: settingsInWords(this.about(width)), cells, stated };
  }
}

export function viewOf(name, changes, input) {
  return new View(
    figures.find((figure) => figure.name === name),
    changes,
    input,
  ).reach();
}

export const optionsOf = ({ control }) =>
  control.kind === "switch" ? [true, false] : (control.options?.map(({ value }) => value) ?? []);

export const distinct = (views) => [...new Map(views.map((view) => [view.name, view])).values()];

/** The same settings, in each of the figure's drawings. */
export function siblingsOf(view) {
  const { params } = view.figure;
  return VIEW_PARAMS.filter((name) => name in params).reduce(
    (views, name) =>
      views.flatMap((one) => optionsOf(params[name]).map((value) => one.with({ [name]: value }))),
    [view],
  );
}

export function placementsOf(figure) {
  return placed
    .filter(({ tagName }) => tagName === `mm-${figure.name}`)
    .map(({ attrs }) => {
      const attribute = (name) => attrs.find((one) => one.name === name)?.value;
      return new View(figure, readValues(figure, attribute).values);
    });
}
