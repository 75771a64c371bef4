/** Changing a run in mid-course. `app/runs/changes.py` reads what this writes into the link. */

/** @import { Player, Drag } from "./player.js" */

import { formatIndices, linkValue, withValues } from "../lib/link.js";
import { say } from "../lib/translation.js";
import { changesOf, linkBeforeLastChange, linkWithChanges } from "./changes.js";

const MORE_ITERATIONS = 250;
export const MAX_ITERATIONS = 10_000;

/**
 * Why the run cannot go on from the frame on show, if it cannot.
 * @param {Player} player
 */
export function whyCannotContinue({ shown }) {
  if (!shown) return null;
  const { method, iterations } = shown.scene;
  if (!method.settings.includes("iterations")) {
    return say("This method has no steps, so there is no run to go on with.");
  }
  const canGrow = method.extensible && iterations < MAX_ITERATIONS;
  if (shown.frame.iteration < iterations || canGrow) return null;
  return say("This run cannot be made longer. Go back along the timeline to change it.");
}

/**
 * Go on from the frame on show with other settings.
 * @param {Player} player
 * @param {Record<string, string | number | boolean>} values
 */
export function applyFromHere(player, values) {
  const changes = Object.entries(values).map(([name, value]) => `${name}:${value}`);
  if (changes.length) change(player, changes);
  else if (player.status !== "done") player.clock.play();
}

/**
 * Let go of dragged points, and go on from there.
 * @param {Player} player
 * @param {Drag} drag
 */
export function drop(player, { indices, offset }) {
  // The offset is on the screen, where the map may be turned.
  const unturned = offset.map(
    (step, i) => player.turn?.reduce((sum, column, j) => sum + column[i] * offset[j], 0) ?? step,
  );
  const steps = unturned.map((step) => Number(step.toPrecision(5))).join("_");
  change(player, [`move:${formatIndices(indices)}:${steps}`]);
}

/** @param {Player} player */
export function extend(player) {
  if (!player.shown) return;
  const { run, scene } = player.shown;
  const iterations = longer(scene.iterations);
  player.clock.seek(scene.iterations);
  player.load(withValues(run.link, { iterations }), scene.iterations);
  player.clock.play();
}

/** @param {Player} player */
export function undo(player) {
  const { link } = player.state;
  const [last] = changesOf(link).slice(-1);
  const earlier = linkBeforeLastChange(link);
  if (earlier === null) return;
  const shortens = linkValue(earlier, "iterations") !== linkValue(link, "iterations");
  if (shortens && player.clock.state.position > last.iteration) player.clock.seek(last.iteration);
  player.load(earlier);
}

/**
 * Add changes at the frame on show.
 * @param {Player} player
 * @param {string[]} changes
 */
function change(player, changes) {
  if (!player.shown || player.state.startsOver) {
    player.state.drag = null; // the run on show is about to be replaced
    return;
  }
  const { run, scene, frame } = player.shown;
  const room = frame.iteration === scene.iterations ? longer(scene.iterations) : null;
  player.clock.seek(frame.iteration);
  player.load(linkWithChanges(run.link, frame.iteration, changes, room), frame.iteration);
  player.clock.play();
}

/** @param {number} iterations */
function longer(iterations) {
  return Math.min(iterations + Math.min(iterations || 100, MORE_ITERATIONS), MAX_ITERATIONS);
}
