import assert from "node:assert/strict";
import { test } from "node:test";
import { verdictInWords } from "../../../assets/js/features/compare/verdict.js";
import { setLanguage } from "../../../assets/js/lib/translation.js";

setLanguage("en", { sentences: {}, pluralForms: [] });

/** Each row is a perplexity, its neighbours kept and its rank correlation. */
function verdictOn(...rows) {
  const trials = rows.map(([perplexity, neighbours, shape]) => ({ perplexity, neighbours, shape }));
  assert.deepEqual(verdictInWords(trials.toReversed()), verdictInWords(trials));
  return Object.values(verdictInWords(trials));
}

test("neighbours choose the start, even where another value keeps the shape better", () => {
  assert.deepEqual(verdictOn([5, 0.7, 0.4], [30, 0.6, 0.5], [100, 0.5, 0.9]), [
    "Perplexity 5 keeps neighbours best.",
    "Perplexity 100 keeps the overall shape best.",
    "Start from 5.",
  ]);
});

test("a gap within the noise is a tie, which the shape breaks", () => {
  assert.deepEqual(verdictOn([2, 0.5, 0.9], [14.5, 0.8, 0.5], [30, 0.79, 0.5], [50, 0.79, 0.88]), [
    "Perplexities 14.5, 30 and 50 keep neighbours best, about equally.",
    "Perplexities 2 and 50 keep the overall shape best, about equally.",
    "Start from 50.",
  ]);
});

test("when nothing tells the maps apart, it says so and starts nearest the usual value", () => {
  assert.deepEqual(verdictOn([5, 0.705, 0.51], [40, 0.7, 0.5], [100, 0.704, 0.52]), [
    "All keep neighbours about equally well.",
    "All keep the overall shape about equally well.",
    "Start from 40.",
  ]);
});
