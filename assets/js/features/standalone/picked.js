/** The card of the point that was picked. A finger cannot hover, and a file has no inspector. */

/** @import { Player } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { pointCard } from "../../views/map/point-card.js";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function pickedCard(player, signal) {
  const element = h("div", { class: "tip picked", role: "status", hidden: "" });
  watch(
    signal,
    () => [player.focus.point, player.colouring.paint()],
    () => {
      const [{ point }, data] = [player.focus, player.shown?.scene.data];
      fill(element, data && point !== null && pointCard(player, data, point));
      element.hidden = !element.firstChild;
    },
  );
  return element;
}
