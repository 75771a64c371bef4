/** The widget around a player's parts. */

/** @import { Widget } from "../lib/widgets.js" */

import { Player } from "../run/player.js";
import { keepInAddress } from "./address.js";
import { addPlaybackKeys } from "./transport.js";

/**
 * @typedef {object} PlayerOptions
 * @property {string} key
 * @property {boolean} [ownsPage] its link is the page's, and the keyboard drives it
 * @property {string} [link] otherwise, the run to show once the page around it starts it
 */

/**
 * @param {(key: string) => import("../run/source.js").RunSource} sourceFor makes a player's source
 * @returns {Widget<PlayerOptions>}
 */
export function playerWidget(sourceFor) {
  return (element, { key, ownsPage, link = "" }, signal) => {
    const player = new Player(element, sourceFor(key), signal);
    if (!ownsPage) {
      player.state.link = link;
      return;
    }
    const { state } = player;
    keepInAddress(
      {
        session: player,
        display: state,
        runLink: () => state.link,
        open: (run) => player.open(run),
      },
      signal,
    );
    addPlaybackKeys(player, signal);
  };
}
