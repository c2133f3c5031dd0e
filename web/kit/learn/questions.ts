/** What the build tells the page about each question, in its `data-question`. */
import type { Axis } from "./axis.ts";
import type { Test } from "./outcome.ts";

interface Question {
  figure: string;
  /** Every attribute of the figure. */
  settings: Record<string, string>;
  /** All that the tests and sentences read. */
  paths: string[];
  /** Says what was found. */
  result: string;
}

export interface Prediction extends Question {
  /** The query of the state that the figure below then takes. */
  then: string;
  axis?: Axis;
  /** For each choice, what makes it right. */
  choices?: Test[];
}

export interface Exercise extends Question {
  /** In order. The first to fail says its sentence. */
  needs: { test: Test; otherwise: string }[];
  solution: Record<string, string>;
}
