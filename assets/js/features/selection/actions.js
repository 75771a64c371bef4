/** What other features offer to do in the Selection tab. */

/** @import { Player } from "../../run/player.js" */

/** @typedef {(player: Player, signal: AbortSignal) => HTMLElement} Action */

/** @type {Action[]} */
const actions = [];

/**
 * Add to the tab's row of actions, which shows with or without a selection.
 * @param {Action} make gives an element, which sets its own `hidden` while it does not apply
 */
export function registerSelectionAction(make) {
  actions.push(make);
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function selectionActions(player, signal) {
  return actions.map((make) => make(player, signal));
}
