/**
 * "Map only these": a new run on the picked points, of both groups if there are two.
 * The controls show the way back.
 */

/** @import { LinkValues } from "../../lib/link.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h, textButton } from "../../lib/dom.js";
import { formatIndices, linkValue, readIndices } from "../../lib/link.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";

/** As in `engine/points.py`. */
const MIN_POINTS = 4;

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function subsetButton(player, signal) {
  const { colouring, focus, state } = player;
  const refusal = h("small", { class: "problem too-few", role: "alert" });
  const button = textButton(say("Map only these"), () => {
    const both = new Set([...(colouring.picked() ?? []), ...(focus.against ?? [])]);
    const picked = [...both].sort((a, b) => a - b);
    if (picked.length >= MIN_POINTS) {
      player.set(subsetValues(state.link, picked, state.form?.dataset.seed ?? null));
      return;
    }
    const facts = { fewest: MIN_POINTS, count: picked.length };
    fill(
      refusal,
      say("A map needs at least {fewest} points, and this subset has {count}. Select more.", facts),
    );
    button.after(refusal);
  });
  watch(
    signal,
    () => [colouring.picked(), state.pending],
    () => {
      const picked = colouring.picked();
      button.hidden = !picked || picked.length === player.shown?.scene.data.points;
      button.disabled = Boolean(state.pending); // the points are those of the run on show
      refusal.remove();
    },
  );
  return button;
}

/**
 * What to set in a run's link to map only some of its points.
 * @param {string} link
 * @param {number[]} picked ascending
 * @param {number | null} dataSeed what drew the data, if it is generated
 * @returns {LinkValues}
 */
export function subsetValues(link, picked, dataSeed) {
  const earlier = [...new Set(readIndices(linkValue(link, "subset") ?? ""))].sort((a, b) => a - b);
  const isTooHigh = Number(linkValue(link, "perplexity")) > (picked.length - 1) / 3;
  return {
    subset: formatIndices(earlier.length ? picked.map((point) => earlier[point]) : picked),
    ...(isTooHigh && { perplexity: null }),
    // Or another seed would draw other points in the subset's places.
    ...(dataSeed !== null && { data_seed: dataSeed }),
  };
}
