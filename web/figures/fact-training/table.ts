import { listFacts } from "../../kit/facts/facts.ts";
import type { Table } from "../../kit/figure/figure.ts";
import { tableOf, type Row } from "../../kit/figure/table.ts";
import { asked, candidatesFor, verdictOn, type FactTraining, type Settings } from "./data.ts";

function factRows(data: FactTraining): Row[] {
  return listFacts(data.facts).map(({ pair, words }) => {
    const { guess, probability } = verdictOn(data, pair);
    return [...words, data.facts.objects[guess], probability];
  });
}

function logitRows(data: FactTraining, values: Settings): Row[] {
  const { subjects, predicates, objects, database } = data.facts;
  const { subject, predicate, pair } = asked(data, values);
  return candidatesFor(data, pair).map(({ object, probability, parts: [direct, ...heads] }) => ({
    subject: subjects[subject],
    predicate: predicates[predicate],
    object: objects[database.answers[pair]],
    candidate: objects[object],
    candidateProbability: probability,
    logit: heads.reduce((sum, part) => sum + part, direct),
    direct,
    head: heads.map((logit, head) => ({
      logit,
      onSubject: data.answers.attention[pair * heads.length + head],
    })),
  }));
}

export function trainingTable(data: FactTraining, values: Settings): Table {
  const { history, now, bounds, size } = data;
  const draws = (part: Settings["show"]): boolean => [part, "all"].includes(values.show);
  const { parameters, rankBound: layerBound, headBound, widthBound } = size;
  const ranks = { parameters, layerBound, headBound, widthBound };
  return tableOf(
    "subject,predicate,object,answer,probability",
    {
      fact: values.show !== "answer" && factRows(data),
      logit: draws("answer") && logitRows(data, values),
      step: draws("learning") && history,
      ranks: draws("ranks") && [{ ...ranks, lowerBound: bounds.lower, upperBound: bounds.upper }],
    },
    { facts: bounds.facts, now },
  );
}
