/** The link that opens one map of several in the playground, just as it is shown. */

/** @import { Player } from "../../run/player.js" */

import { withSiteValues, withValues } from "../../lib/link.js";
import { watch } from "../../lib/live.js";
import { site } from "../../lib/site.js";
import { siteUrl } from "../../lib/urls.js";
import { readState, stateInputs } from "../../run/state.js";

/**
 * @param {Element} anchor
 * @param {Player} player
 * @param {AbortSignal} signal
 * @param {import("../../lib/link.js").LinkValues} [instead] of what the player has
 */
export function keepOpening(anchor, player, signal, instead) {
  const { state, clock } = player;
  const page = { session: player, display: state, runLink: () => state.link, open: () => false };
  // The frame is this map's own, since its run may be shorter than the timeline.
  const frameOnShow = () => player.shown?.frame.iteration ?? null;
  const restingAt = () => (clock.state.playing ? null : frameOnShow());
  /** @param {number | null} frame */
  function pointAt(frame) {
    const link = withValues(readState(page), { frame, ...instead });
    anchor.setAttribute("href", withSiteValues(siteUrl(`/?${link}`)));
  }
  watch(
    signal,
    () => [...stateInputs(page), restingAt(), site.theme],
    () => pointAt(restingAt()),
  );
  anchor.addEventListener("click", () => pointAt(frameOnShow()), { signal });
}
