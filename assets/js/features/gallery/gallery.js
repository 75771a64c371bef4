/** Choosing a dataset from the gallery. */

/** @import { Player } from "../../run/player.js" */

import { playerAround } from "../../run/player.js";

/**
 * @typedef {Pick<Player, "set" | "look" | "focus">
 *   & { state: Pick<Player["state"], "link" | "form"> }} Chooser whatever has a link to change
 */

/** @type {Chooser | null} */
let borrower = null;

/**
 * On a page with several players, say whose link the gallery changes.
 * @param {Chooser} chooser
 * @param {AbortSignal} signal
 */
export function lendGallery(chooser, signal) {
  borrower = chooser;
  signal.addEventListener("abort", () => {
    borrower = null;
  });
}

/**
 * Whose data is being chosen. A dialog is drawn outside its player, at the end of the page.
 * @returns {Chooser}
 */
export function chooser() {
  return borrower ?? playerAround(document.querySelector("[data-role=player]") ?? document.body);
}

/**
 * A new dataset keeps the settings that the user touched, but not the options
 * of the old data.
 * @param {Chooser} player
 * @param {string} dataset
 */
export function chooseDataset(player, dataset) {
  const old = player.state.form?.controls.filter(({ group }) => group === "data") ?? [];
  const dropped = Object.fromEntries(old.map(({ name }) => [name, null]));
  player.set({ ...dropped, data_seed: null, dataset });
  if (player.look.colour.match(/^\d/)) player.look.colour = "class";
  Object.assign(player.focus, { point: null, selection: null, isolated: null });
  window.dash_clientside.set_props("gallery", { is_open: false });
}

/** @type {import("../../main.js").Widget} */
export function gallery(element) {
  const player = chooser();
  element.addEventListener("click", ({ target }) => {
    const card = target instanceof Element && target.closest("button[name=dataset]");
    if (card instanceof HTMLButtonElement) chooseDataset(player, card.value);
  });
}
