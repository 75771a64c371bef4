/** Finding clusters is choosing them as the colour. One slider says how fine they are. */

/** @import { Player } from "../../run/player.js" */

import { h, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";

const COLOUR = "clusters";
/** As in `engine/settings.py`. */
const FINENESS = { min: 1, max: 10, usual: "5" };

/** @type {import("../../views/map/colour-menu.js").AddedColouring} */
export const clusterColouring = {
  colour: COLOUR,
  title: ({ look }) =>
    look.clusters || look.colour === COLOUR ? say("Clusters") : say("Find clusters"),
  control: finenessSlider,
};

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function findButton({ colouring }, signal) {
  const button = textButton(say("Find clusters"), () => colouring.choose(COLOUR));
  button.title = say("They are found in the data, not on the map.");
  watch(
    signal,
    () => [colouring.colour, colouring.picked()],
    () => {
      button.hidden = colouring.colour === COLOUR || Boolean(colouring.picked());
    },
  );
  return button;
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function finenessSlider({ look, focus }, signal) {
  const { min, max, usual } = FINENESS;
  const slider = h("input", {
    ...{ type: "range", class: "form-range", min, max, "aria-label": say("Fineness") },
    onchange() {
      focus.isolated = null; // its number will be another cluster's
      look.clusters = slider.value;
    },
  });
  watch(
    signal,
    () => [look.clusters],
    () => {
      // With the fineness in the link, the clusters stay in exports under any other colour.
      if (look.colour === COLOUR) look.clusters ||= usual;
      slider.value = look.clusters;
    },
  );
  const title = say("Higher values give more and smaller clusters.");
  const attributes = { class: "fineness", "data-role": "fineness", title };
  return h("div", attributes, say("Fewer"), slider, say("More"));
}
