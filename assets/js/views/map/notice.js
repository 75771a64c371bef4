/** What covers the map when there is no picture yet, or something has gone wrong. */

/** @import { Player } from "../../run/player.js" */

import { h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function notice(player, signal) {
  const text = h("span");
  const bar = h("progress", { max: 1, "aria-label": say("Progress") });
  const element = h("div", { class: "notice", role: "status" }, text, bar);
  const current = () => player.state.pending ?? player.state.run;
  const isHeldUp = () => {
    const run = current();
    const hasRunOut = run?.isQueueing && player.clock.state.position >= run.arrived;
    return Boolean(run?.isStalled || hasRunOut);
  };
  watch(
    signal,
    () => [player.status, current()?.message, current()?.fraction, isHeldUp(), player.state.error],
    () => {
      const run = current();
      const isCatchingUp = player.status === "loading" && !player.state.pending && !isHeldUp();
      const { error } = player.state;
      const hasFailed = player.status === "error" || Boolean(error);
      element.hidden = !(isHeldUp() || player.status === "loading" || hasFailed);
      element.classList.toggle("failed", hasFailed);
      const progress = isCatchingUp ? say("Computing") : run?.message || say("Starting");
      text.textContent = error || progress;
      bar.hidden = hasFailed;
      if (run?.fraction && !isCatchingUp) bar.value = run.fraction;
      else bar.removeAttribute("value");
    },
  );
  return element;
}
