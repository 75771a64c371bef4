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
 * Keeping neighbours is what t-SNE is for, so that chooses the start. The shape breaks a tie, and
 * then nearness to the usual perplexity.
 * @param {Trial[]} trials
 * @returns {Verdict}
 */
export function judge(trials) {
  const oddness = (/** @type {Trial} */ { perplexity }) =>
    Math.abs(Math.log(perplexity / USUAL_PERPLEXITY));
  const neighbours = bestOn("neighbours", trials);
  const [start] = bestOn("shape", neighbours).sort((a, b) => oddness(a) - oddness(b));
  return { neighbours, shape: bestOn("shape", trials), start };
}

/**
 * Those within the noise of the best, by ascending perplexity.
 * @param {keyof typeof NOISE} score
 * @param {Trial[]} trials
 */
function bestOn(score, trials) {
  const best = Math.max(...trials.map((trial) => trial[score]));
  return trials
    .filter((trial) => best - trial[score] <= NOISE[score] + ROUNDING)
    .sort((a, b) => a.perplexity - b.perplexity);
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
