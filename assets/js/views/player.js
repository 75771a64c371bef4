/** Brings a player's element to life. */

import { Player } from "../run/player.js";
import { keepInAddress, pageRunLink } from "./address.js";
import { addPlaybackKeys } from "./transport.js";

/**
 * @typedef {object} PlayerOptions
 * @property {string} key
 * @property {boolean} [ownsPage] its link is the page's, and the keyboard drives it
 * @property {string} [link] otherwise, the run to show once the page around it starts it
 */

/** @type {import("../main.js").Widget<PlayerOptions>} */
export function mountPlayer(element, { key, ownsPage, link = "" }, signal) {
  const player = new Player(element, key, signal);
  if (ownsPage) {
    player.load(pageRunLink());
    keepInAddress(player, () => player.state.link, signal, player);
    addPlaybackKeys(player, signal);
  } else {
    player.state.link = link;
  }
}
