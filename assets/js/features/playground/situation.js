/** What is happening on a frame of a run, judged from that frame and those before it. */

/** @import { Frame, Phase, Scene } from "../../run/types.js" */

import { automaticRateAt, scheduleAt } from "../../run/schedule.js";

/**
 * @typedef {"one-shot" | "no-steps" | "frozen" | "start" | "flying-apart" | "everyone-near"
 *   | "changed" | "exaggerating" | "ended-exaggerated" | "moving" | "level" | "overshot"
 *   | "crawling" | "unfinished" | "out-of-epochs" | "stuck" | "settled" | "perfect"} Kind
 *
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {Phase} phase
 * @property {Frame} frame
 * @property {Pick<Frame, "iteration" | "cost">[]} frames those that have arrived, in order
 */

/** The steps over which the cost is watched, and after a change, told about. */
const RECENT_STEPS = 20;
const STEPS_AFTER_A_CHANGE = 60;
/** A cost is level if it has lately moved by less than this share of itself, or of its start. */
const LEVEL = { ofItself: 0.005, ofStart: 0.0002 };
/** A learning rate this many times the automatic one, or so many times under it, is suspect. */
const ODD_RATE = 10;
const NEARLY_EVERYONE = 0.8;
/** Within this of the centre, every kernel is flat. */
const SPECK = 0.2;
const NEGLIGIBLE_KL = 0.01;
/** Under this, a cost is only rounding. */
export const NO_COST = 1e-6;

/**
 * @param {Moment} moment
 * @returns {Kind}
 */
export function situationOf(moment) {
  const { scene, phase, frame, frames } = moment;
  const { settings } = phase;
  const reads = (/** @type {string} */ name) => scene.method.settings.includes(name);
  if (!reads("iterations")) return "one-shot";
  if (!scene.iterations) return "no-steps";
  if (reads("learning_rate") && settings.learning_rate === 0) return "frozen";
  if (!frame.iteration) return "start";

  const isLast = frame.iteration >= scene.iterations;
  const sinceChange = frame.iteration - (lastChange(moment) ?? Number.NEGATIVE_INFINITY);
  const isChanged = sinceChange < STEPS_AFTER_A_CHANGE && !isLast;
  if (isChanged) return "changed";

  // The step that led to this frame is the one to describe.
  const automatic = automaticRateAt(phase, frame.iteration - 1);
  const haste =
    automatic && settings.learning_rate ? Number(settings.learning_rate) / automatic : 1;
  const hasRisen = frame.cost > 1.1 * frames[0].cost;
  if (haste > ODD_RATE && hasRisen) return "flying-apart";
  const reach = reads("perplexity") ? Number(settings.perplexity) / (scene.data.points - 1) : 0;
  if (reach >= NEARLY_EVERYONE) return "everyone-near";
  if (reads("exaggeration") && scheduleAt(settings, frame.iteration - 1).exaggeration !== 1) {
    return isLast ? "ended-exaggerated" : "exaggerating";
  }

  // UMAP's steps shrink to nothing on a timetable, so its cost says little about being finished.
  if (phase.similarity.kind === "fuzzy") return isLast ? "out-of-epochs" : "moving";
  if (frame.cost < NO_COST) return "perfect";
  // A map that is still the speck it began as has a level cost too, and is anything but finished.
  const isSpeck = reads("perplexity") && frame.positions.every((y) => Math.abs(y) < SPECK);
  const isDone = isLevel(moment) && !(isSpeck && frame.cost > NEGLIGIBLE_KL);
  // Costs under two perplexities cannot be compared.
  if (isDone && hasRisen && settings.perplexity === scene.phases[0].settings.perplexity) {
    return "stuck";
  }
  if (isDone) return isLast ? "settled" : "level";
  if (!isLast) return "moving";
  if (haste > ODD_RATE) return "overshot";
  return haste < 1 / ODD_RATE ? "crawling" : "unfinished";
}

/**
 * The iteration of the latest change on or before the frame.
 * @param {Moment} moment
 */
export function lastChange({ scene, frame }) {
  return scene.changes.findLast((iteration) => iteration <= frame.iteration);
}

/** @param {Moment} moment */
function isLevel({ scene, frame, frames }) {
  const since = frame.iteration - Math.max(RECENT_STEPS, scene.stride);
  const costs = frames
    .filter(({ iteration }) => iteration >= since && iteration <= frame.iteration)
    .map(({ cost }) => cost);
  const movement = Math.max(...costs) - Math.min(...costs);
  const tolerance = Math.max(LEVEL.ofItself * frame.cost, LEVEL.ofStart * frames[0].cost);
  return costs.length > 1 && movement <= tolerance;
}
