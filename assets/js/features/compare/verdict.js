/** The verdict on a sweep of perplexities. */

import { format, say } from "../../lib/translation.js";

/**
 * @typedef {object} Trial one map of the sweep
 * @property {number} perplexity
 * @property {number} neighbours the share of neighbours kept
 * @property {number} shape the rank correlation of the distances
 *
 * @typedef {object} Verdict
 * @property {Trial[]} neighbours those that keep them best, or too nearly so to tell
 * @property {Trial[]} shape likewise
 * @property {Trial} start
 */

/** Gaps that another random start alone often makes. `benchmarks/sweep_noise.py` measures them. */
export const NOISE = { neighbours: 0.01, shape: 0.03 };
const USUAL_PERPLEXITY = 30;
const ROUNDING = 1e-9;

/**
 * A map's loss is how far it falls short of the best on both scores, each counted in its noise.
 * Of those within one such unit of the least loss, the start is the nearest to the usual value.
 * @param {Trial[]} trials
 * @returns {Verdict}
 */
export function judge(trials) {
  const shortfall = (/** @type {Trial} */ trial, /** @type {keyof typeof NOISE} */ score) =>
    (Math.max(...trials.map((other) => other[score])) - trial[score]) / NOISE[score];
  const nearLeast = (/** @type {(trial: Trial) => number} */ loss) =>
    trials
      .filter((trial) => loss(trial) <= Math.min(...trials.map(loss)) + 1 + ROUNDING)
      .sort((a, b) => a.perplexity - b.perplexity);
  const oddness = (/** @type {Trial} */ { perplexity }) =>
    Math.abs(Math.log(perplexity / USUAL_PERPLEXITY));
  const balanced = nearLeast((trial) => shortfall(trial, "neighbours") + shortfall(trial, "shape"));
  return {
    neighbours: nearLeast((trial) => shortfall(trial, "neighbours")),
    shape: nearLeast((trial) => shortfall(trial, "shape")),
    start: balanced.sort((a, b) => oddness(a) - oddness(b))[0],
  };
}

/**
 * The verdict as three sentences: on neighbours, on the shape, and on where to start.
 * @param {Trial[]} trials
 */
export function verdictInWords(trials) {
  const { neighbours, shape, start } = judge(trials);
  const facts = (/** @type {Trial[]} */ best) => ({ values: listed(best) });
  const choose = (/** @type {Trial[]} */ best, /** @type {string[]} */ [one, some, all]) => {
    if (best.length === trials.length) return all;
    return best.length === 1 ? one : some;
  };
  return {
    neighbours: choose(neighbours, [
      say("Perplexity {values} keeps neighbours best.", facts(neighbours)),
      say("Perplexities {values} keep neighbours best, about equally.", facts(neighbours)),
      say("All keep neighbours about equally well."),
    ]),
    shape: choose(shape, [
      say("Perplexity {values} keeps the overall shape best.", facts(shape)),
      say("Perplexities {values} keep the overall shape best, about equally.", facts(shape)),
      say("All keep the overall shape about equally well."),
    ]),
    start: say("Start from {values}.", facts([start])),
  };
}

/** @param {Trial[]} trials */
function listed(trials) {
  const values = trials.map(({ perplexity }) => format(perplexity, { maximumFractionDigits: 2 }));
  const last = String(values.pop());
  return values.length ? say("{first} and {last}", { first: values.join(", "), last }) : last;
}
