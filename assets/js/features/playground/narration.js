/** One sentence under the map on what is happening now, and what to try if it is going wrong. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Kind, Moment } from "./situation.js" */

import { watch } from "../../lib/live.js";
import { format, rounded, say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { scheduleAt } from "../../run/schedule.js";
import { lastChange, NO_COST, situationOf } from "./situation.js";

/** @type {Kind[]} */
const TROUBLES = [
  "no-steps",
  "frozen",
  "flying-apart",
  "everyone-near",
  "ended-exaggerated",
  "overshot",
  "crawling",
  "unfinished",
  "stuck",
];

/** @type {Widget} */
export function narration(element, _props, signal) {
  const player = playerAround(element);
  watch(
    signal,
    () => [player.shown, player.status === "error"],
    () => {
      const { shown, state } = player;
      let [sentence, isTrouble] = ["", true];
      // A run that failed on its way says why. One that never began says so beside its control.
      if (player.status === "error") sentence = state.pending ? "" : (state.run?.message ?? "");
      else if (shown) {
        const moment = { ...shown, frames: shown.run.frames };
        const kind = situationOf(moment);
        [sentence, isTrouble] = [narrate(kind, moment), TROUBLES.includes(kind)];
      }
      if (element.textContent !== sentence) element.textContent = sentence;
      element.classList.toggle("trouble", isTrouble);
    },
  );
}

/**
 * @param {Kind} kind
 * @param {Moment} moment
 */
export function narrate(kind, moment) {
  const { scene, phase, frame, frames } = moment;
  const { settings } = phase;
  // Two digits change slowly enough to be read while the run plays.
  const [first, now] = [frames[0], frame].map(({ cost }) => rounded(cost < NO_COST ? 0 : cost, 2));
  const values = {
    ...{ first, now, cost: scene.method.cost, method: scene.method.title },
    ...{ points: scene.data.points, steps: scene.iterations },
    rate: rounded(Number(settings.learning_rate), 6),
  };
  switch (kind) {
    case "one-shot":
      return scene.method.name === "pca"
        ? say(
            "PCA takes no steps: this is the data’s widest shadow, and it keeps {share} of the variance.",
            {
              share: format(1 - frame.cost, { style: "percent", maximumFractionDigits: 1 }),
            },
          )
        : say(
            "{method} takes no steps: one calculation places all {points} points from their distances.",
            values,
          );
    case "no-steps":
      return say("This is only the starting layout: raise Iterations above 0 to set it moving.");
    case "frozen":
      return say("At learning rate 0 no force can move a point: raise it, or reset it.");
    case "start":
      return starting(String(settings.init), values);
    case "changed":
      return say(
        "You changed the run at step {step}, and it goes on from there: {cost} is now {now}.",
        { ...values, step: lastChange(moment) ?? 0 },
      );
    case "flying-apart":
      return say(
        "The points are flying apart, and {cost} has risen from {first} to {now}: lower the learning rate from {rate}.",
        values,
      );
    case "everyone-near":
      return say(
        "At perplexity {perplexity}, nearly all {points} points count as neighbours, so fine detail is lost: try {lower}.",
        {
          ...values,
          perplexity: Number(settings.perplexity),
          lower: Math.max(1, Math.min(30, Math.floor((scene.data.points - 1) / 3))),
        },
      );
    case "exaggerating":
      return exaggerating(moment);
    case "ended-exaggerated":
      return say(
        "The run ended with its exaggeration still on, so this is not the final map: give it more iterations, or end the exaggeration sooner.",
      );
    case "moving":
      return moving(phase.similarity.kind, values);
    case "level":
      return say(
        "The map is hardly improving now: {cost} has levelled off at {now}, from {first} at the start.",
        values,
      );
    case "overshot":
      return say(
        "The map has not settled in {steps} steps, and a learning rate of {rate} is very high: lower it.",
        values,
      );
    case "crawling":
      return say(
        "The map has not settled in {steps} steps, and a learning rate of {rate} is very low: raise it.",
        values,
      );
    case "unfinished":
      return say(
        "The run stopped at step {steps} before the map had settled: give it more iterations.",
        values,
      );
    case "stuck":
      return say(
        "{cost} is stuck at {now}, worse than the {first} at the start, so do not trust this map: undo your changes, or reset the settings.",
        values,
      );
    case "out-of-epochs":
      return say(
        "{method} has finished its {steps} steps: trust who is next to whom, not the clusters’ sizes or the gaps between them.",
        values,
      );
    case "perfect":
      return say(
        "{cost} has reached 0: by this method’s own measure, no map could be better.",
        values,
      );
    case "settled":
      return phase.similarity.kind === "distance"
        ? say(
            "{cost} has settled at {now}: trust the broad layout more than each point’s nearest neighbours.",
            values,
          )
        : say(
            "{cost} has settled at {now}: trust who is next to whom, not the clusters’ sizes or the gaps between them.",
            values,
          );
  }
}

/**
 * @param {string} init
 * @param {Record<string, string | number>} values
 */
function starting(init, values) {
  if (init === "pca")
    return say(
      "The {points} points start on the data’s flat shadow, its principal components, where {cost} is {now}.",
      values,
    );
  if (init === "ideal")
    return say(
      "The {points} points start already sorted by their labels, where {cost} is {now}.",
      values,
    );
  return say(
    "The {points} points start at random places, which say nothing about the data: {cost} is {now}.",
    values,
  );
}

/** @param {Moment} moment */
function exaggerating({ scene, phase: { settings }, frame }) {
  const factor = scheduleAt(settings, frame.iteration - 1).exaggeration;
  const step = Math.min(Number(settings.exaggeration_iterations), scene.iterations);
  return factor > 1
    ? say(
        "Until step {step}, neighbours pull on each other {factor} times as hard, so that groups can gather before they spread out.",
        { step, factor },
      )
    : say(
        "Until step {step}, neighbours pull on each other only {factor} times as hard, so the points spread out loosely.",
        { step, factor },
      );
}

/**
 * @param {import("../../maths/similarity.js").Similarity["kind"]} kind
 * @param {Record<string, string | number>} values
 */
function moving(kind, values) {
  return kind === "distance"
    ? say(
        "Each step moves the points to fit the data’s distances better: {cost} has gone from {first} to {now}.",
        values,
      )
    : say(
        "Neighbours in the data pull together while all points push apart: {cost} has gone from {first} to {now}.",
        values,
      );
}
