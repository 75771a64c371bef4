/** Files that other features add to Export, in the playground and in Compare. */

/** @import { Player } from "../../run/player.js" */
/** @import { Download } from "./downloads.js" */

/** @typedef {(players: Player[]) => Download | null} Offer gets a player for each map on show */

/** @type {Offer[]} */
const offers = [];

/** @param {Offer} offer */
export function registerDownload(offer) {
  offers.push(offer);
}

/** @param {Player[]} players */
export function offered(players) {
  return offers.flatMap((offer) => offer(players) ?? []);
}
